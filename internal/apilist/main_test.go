package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const library = `package lib

import "example.com/m/internal/secret"

const Limit = 3

type Box[T any] struct {
	inner
	Item   T
	hidden secret.Thing
}

func (*Box[T]) Set(item T) {}

type inner struct{ Depth int }

func (inner) Close() error { return nil }

type Shape interface {
	Area() int
	thing() secret.Thing
}

func Open[S ~string](names ...S) handle { return handle{} }

type handle struct{}

func (handle) Things() map[string][]*secret.Thing { return nil }

type Thing = secret.Thing
`

const listing = `lib: type Box[T any] struct
lib: func (Box) Close() error
lib: field Box.Depth int
lib: field Box.Item T
lib: func (*Box) Set(T)
lib: var Console bool // windows
lib: const Limit untyped int = 3
lib: func Open[S ~string](...S) handle
lib: type Shape interface, sealed
lib: func (Shape) Area() int
lib: type Thing = secret.Thing
lib: type handle struct
lib: func (handle) Things() map[string][]*secret.Thing
`

func TestListing(t *testing.T) {
	if testing.Short() {
		t.Skip("runs go list")
	}
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	err := os.CopyFS(".", fstest.MapFS{
		"go.mod":                    {Data: []byte("module example.com/m\ngo 1.26\n")},
		"lib/lib.go":                {Data: []byte(library)},
		"lib/lib_windows.go":        {Data: []byte("package lib\nvar Console bool\n")},
		"internal/secret/secret.go": {Data: []byte("package secret\ntype Thing int\n")},
		"cmd/main.go":               {Data: []byte("package main\nfunc Run() {}\nfunc main() {}\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	const leaks = "these name an internal type:\nlib: type Thing = secret.Thing\nlib: func (handle) Things() map[string][]*secret.Thing"
	if err := run("api.txt", true); err == nil || err.Error() != leaks {
		t.Errorf("got %v, want %s", err, leaks)
	}
	if got, err := os.ReadFile("api.txt"); string(got) != listing {
		t.Fatalf("the listing is\n%s%v", got, err)
	}

	changed := strings.NewReplacer("= 3", "= 4", "secret.Thing", "int", `import "`, `import _ "`).Replace(library)
	if err := os.WriteFile("lib/lib.go", []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
	err = run("api.txt", false)
	for _, want := range []string{"- lib: const Limit untyped int = 3\n", "+ lib: const Limit untyped int = 4\n"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, write := range []bool{true, false} {
		if err := run("api.txt", write); err != nil {
			t.Error(err)
		}
	}
}
