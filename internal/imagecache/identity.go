package imagecache

import (
	"image"
	"reflect"
	"unsafe"
)

// identify returns what an image is recognised by: a copy of its fields, or else its address. The
// standard images go by their fields, so that calling SubImage in View changes nothing.
func identify(img image.Image) reflect.Value {
	v := reflect.ValueOf(img)
	if v.Kind() == reflect.Pointer && v.Type().Elem().PkgPath() == "image" {
		v = v.Elem()
	}
	return addressable(v)
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// same is == for addressable values, except that it does not panic: slices, maps and functions are
// the same if they are one and the same.
func same(a, b reflect.Value) bool {
	if a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range a.Len() {
			if !same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return same(addressable(readable(a).Elem()), addressable(readable(b).Elem()))
	case reflect.Slice:
		return a.UnsafePointer() == b.UnsafePointer() && a.Len() == b.Len()
	case reflect.Map, reflect.Func: // reflect gives only a function's code, which closures share
		return *(*unsafe.Pointer)(a.Addr().UnsafePointer()) == *(*unsafe.Pointer)(b.Addr().UnsafePointer())
	}
	return a.Equal(b)
}

// readable lifts the ban on copying an unexported field.
func readable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
