package stage

import "strings"

// Path returns the full name of a zone, key of work or child app in a scope: the two joined by a
// slash. The root app's scope is "".
func Path(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + "/" + name
}

// Relative undoes Path, if path is inside scope.
func Relative(scope, path string) (name string, ok bool) {
	if scope == "" {
		return path, true
	}
	if len(path) > len(scope) && path[len(scope)] == '/' && strings.HasPrefix(path, scope) {
		return path[len(scope)+1:], true
	}
	return "", false
}

// Within reports whether path is scope or lies inside it.
func Within(path, scope string) bool {
	_, inside := Relative(scope, path)
	return inside || path == scope
}

// Parent returns the scope that path lies in.
func Parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }
