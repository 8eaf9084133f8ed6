// Each walk stays on one goroutine, so the race detector would only slow it down.
//go:build !race

package widget_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A tweak is what an app may do to a widget at any time: set one of its fields, or call a method.
type tweak struct {
	name   string
	values []reflect.Value
}

func (c tweak) String() string { return fmt.Sprint(c.name, c.values) }

func (c tweak) apply(pointer any) {
	if method := reflect.ValueOf(pointer).MethodByName(c.name); method.IsValid() {
		method.Call(c.values)
	} else {
		reflect.ValueOf(pointer).Elem().FieldByName(c.name).Set(c.values[0])
	}
}

// samples has values for the fields and parameters of each type.
var samples = map[reflect.Type][]any{
	reflect.TypeFor[bool]():                  {true, false},
	reflect.TypeFor[int]():                   {0, 1, -1, 50},
	reflect.TypeFor[float64]():               {0.5, -1.0, 1e17, math.NaN()},
	reflect.TypeFor[[]int]():                 {[]int{}, []int{0, 1}, []int{0, 50}, []int{0, 0, 0, 0}},
	reflect.TypeFor[[]byte]():                {[]byte("5%\r\xe7"), []byte("\x95\x8c\n"), []byte("a\x1b]0;"), []byte("\x1b7\r")},
	reflect.TypeFor[string]():                {"", "r 界\n1"},
	reflect.TypeFor[widget.Source[string]](): {strictRows(2), widget.Items("界", "界", "界"), widget.Lazy(90, strconv.Itoa)},
	reflect.TypeFor[widget.Toast]():          {widget.Toast{ID: "a", Text: "界"}, widget.Toast{Kind: widget.ToastError, Title: "No", Text: "It went very wrong"}},
}

// tweaksOf finds them by reflection, so that a new field or method is explored without a word here.
func tweaksOf(pointer any) (tweaks []tui.Msg) {
	for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
		if field.IsExported() && field.Name != "ID" {
			for _, other := range othersThan(value) {
				tweaks = append(tweaks, tweak{field.Name, []reflect.Value{other}})
			}
		}
	}
	for _, call := range callsOn(pointer) {
		if _, onlyReads := reflect.TypeOf(pointer).Elem().MethodByName(call.name); !onlyReads {
			tweaks = append(tweaks, call)
		}
	}
	return tweaks
}

// callsOn returns calls of a value's methods, with each of the samples.
func callsOn(value any) (calls []tweak) {
	_, takesIDs := value.(interface{ Checked(id string) bool }) // a Form, which rightly panics on one that it lacks
	for method, bound := range reflect.ValueOf(value).Methods() {
		for _, args := range argumentsOf(bound.Type()) {
			if !takesIDs || len(args) == 0 {
				calls = append(calls, tweak{method.Name, args})
			}
		}
	}
	return calls
}

// othersThan returns values for a field. A list loses its start, its end or all, gets twins, and is
// put back. A function or an interface is taken away.
func othersThan(value reflect.Value) (others []reflect.Value) {
	_, isSource := value.Interface().(interface{ Len() int })
	isOptional := (value.Kind() == reflect.Func || value.Kind() == reflect.Interface) && !value.IsNil()
	if isSource || isOptional || value.Kind() == reflect.Slice && value.Len() > 0 {
		others = append(others, reflect.Zero(value.Type()), value)
	}
	if value.Kind() == reflect.Slice && value.Len() > 1 {
		others = append(others, value.Slice(0, 1), value.Slice(1, value.Len()))
	}
	if texts, ok := value.Interface().([]string); ok && len(texts) > 1 {
		others = append(others, reflect.ValueOf(slices.Concat(texts[:1], texts[:1], texts[:1])))
	}
	for _, sample := range samples[value.Type()] {
		if !reflect.DeepEqual(sample, value.Interface()) {
			others = append(others, reflect.ValueOf(sample))
		}
	}
	return others
}

// argumentsOf returns a few lists of them, or none if there is no sample for one.
func argumentsOf(method reflect.Type) (lists [][]reflect.Value) {
	count := 1
	parameters := make([][]any, method.NumIn())
	for i := range parameters {
		in := method.In(i)
		if method.IsVariadic() && i == len(parameters)-1 {
			in = in.Elem()
		}
		if parameters[i] = samples[in]; parameters[i] == nil {
			return nil
		}
		count = max(count, len(parameters[i]))
	}
	lists = make([][]reflect.Value, count)
	for n := range lists {
		for _, values := range parameters {
			lists[n] = append(lists[n], reflect.ValueOf(values[n%len(values)]))
		}
	}
	return lists
}
