package main

import (
	"cmp"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// An entry is one name, field or method of the API.
type entry struct {
	pkg, name string // such as "tui" and "Style.Bold"
	text      string
	leaks     bool // whether text names an internal type
}

func (e entry) compare(other entry) int {
	return cmp.Or(cmp.Compare(e.pkg, other.pkg), cmp.Compare(e.name, other.name), cmp.Compare(e.text, other.text))
}

// Marks that a describer puts before the names of types, and removes once it has read them.
const (
	ownMark      = "\x00"
	internalMark = "\x01"
)

var ownName = regexp.MustCompile(ownMark + `\.([\pL\pN_]+)`)

type describer struct {
	name    string
	pkg     *types.Package
	entries []entry
	seen    map[types.Object]bool
}

// describe lists a package's exported names, and the unexported types that they hand to a user.
func describe(name string, pkg *types.Package) []entry {
	d := describer{name: name, pkg: pkg, seen: map[types.Object]bool{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			d.object(object)
		}
	}
	return d.entries
}

func (d *describer) spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		switch {
		case p.Path() == d.pkg.Path():
			return ownMark
		case isInternal(p.Path()):
			return internalMark + p.Name()
		}
		return p.Name()
	})
}

func (d *describer) add(name, text string) {
	plain := strings.NewReplacer(ownMark+".", "", internalMark, "").Replace(text)
	d.entries = append(d.entries, entry{d.name, name, plain, strings.Contains(text, internalMark)})
	for _, match := range ownName.FindAllStringSubmatch(text, -1) {
		d.object(d.pkg.Scope().Lookup(match[1]))
	}
}

func (d *describer) object(object types.Object) {
	if d.seen[object] {
		return
	}
	d.seen[object] = true
	switch o := object.(type) {
	case *types.Const:
		d.add(o.Name(), "const "+o.Name()+" "+d.spell(o.Type())+" = "+o.Val().ExactString())
	case *types.Var:
		d.add(o.Name(), "var "+o.Name()+" "+d.spell(o.Type()))
	case *types.Func:
		d.add(o.Name(), "func "+o.Name()+d.signature(o))
	case *types.TypeName:
		d.typeName(o)
	}
}

// signature leaves out the names of parameters and results, which no caller depends on.
func (d *describer) signature(f *types.Func) string {
	s := f.Signature()
	bare := types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	text := strings.TrimPrefix(d.spell(bare), "func")
	var params []string
	for p := range s.TypeParams().TypeParams() {
		params = append(params, d.spell(p)+" "+d.spell(p.Constraint()))
	}
	if params == nil {
		return text
	}
	return "[" + strings.Join(params, ", ") + "]" + text
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range tuple.Variables() {
		vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), "", v.Type()))
	}
	return types.NewTuple(vars...)
}

func (d *describer) typeName(o *types.TypeName) {
	t, head := o.Type(), "type "+d.spell(o.Type())+" "
	if alias, ok := t.(*types.Alias); ok {
		d.add(o.Name(), head+"= "+d.spell(alias.Rhs()))
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		d.add(o.Name(), head+"struct")
		d.fields(o, u, map[*types.Struct]bool{})
	case *types.Interface:
		switch {
		case !u.IsMethodSet():
			d.add(o.Name(), head+d.spell(u))
		case slices.ContainsFunc(slices.Collect(u.Methods()), func(m *types.Func) bool { return !m.Exported() }):
			d.add(o.Name(), head+"interface, sealed")
		default:
			d.add(o.Name(), head+"interface")
		}
	default:
		d.add(o.Name(), head+d.spell(u))
	}
	d.methods(o)
}

// fields lists the exported fields of s that are fields of owner, those of embedded structs included.
func (d *describer) fields(owner *types.TypeName, s *types.Struct, visited map[*types.Struct]bool) {
	if visited[s] {
		return
	}
	visited[s] = true
	for field := range s.Fields() {
		if selected, _, _ := types.LookupFieldOrMethod(owner.Type(), true, nil, field.Name()); field.Exported() && selected == field {
			name := owner.Name() + "." + field.Name()
			d.add(name, "field "+name+" "+d.spell(field.Type()))
		}
		t := field.Type().Underlying()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem().Underlying()
		}
		if inner, ok := t.(*types.Struct); ok && field.Embedded() {
			d.fields(owner, inner, visited)
		}
	}
}

// methods lists a type's exported methods, promoted ones included.
func (d *describer) methods(owner *types.TypeName) {
	byValue := types.NewMethodSet(owner.Type())
	all := byValue
	if !types.IsInterface(owner.Type()) {
		all = types.NewMethodSet(types.NewPointer(owner.Type()))
	}
	for selection := range all.Methods() {
		method, receiver := selection.Obj().(*types.Func), owner.Name()
		if !method.Exported() {
			continue
		}
		if byValue.Lookup(nil, method.Name()) == nil {
			receiver = "*" + receiver
		}
		d.add(owner.Name()+"."+method.Name(), "func ("+receiver+") "+method.Name()+d.signature(method))
	}
}
