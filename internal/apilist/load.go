package main

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// load returns the packages that another module can import, as they compile for a system, by their
// paths within the module.
func load(system string) (map[string]*types.Package, error) {
	all, err := goList(system, "./...")
	if err != nil {
		return nil, err
	}
	names, args := map[string]string{}, []string{"-export"}
	for _, p := range all {
		if p.Name != "main" && len(p.GoFiles) > 0 && !isInternal(p.ImportPath) {
			names[p.ImportPath] = strings.TrimPrefix(p.ImportPath, p.Module.Path+"/")
			args = append(args, p.ImportPath)
		}
	}
	compiled, err := goList(system, args...)
	if err != nil {
		return nil, err
	}
	packages := map[string]*types.Package{}
	for _, p := range compiled {
		// A package's export data holds all that it needs of the packages that it imports.
		open := func(string) (io.ReadCloser, error) { return os.Open(p.Export) }
		if packages[names[p.ImportPath]], err = importer.ForCompiler(token.NewFileSet(), "gc", open).Import(p.ImportPath); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// A listed is what go list says of a package.
type listed struct {
	ImportPath, Name, Export string
	GoFiles                  []string
	Module                   struct{ Path string }
}

func goList(system string, args ...string) ([]listed, error) {
	cmd := exec.Command("go", append([]string{"list", "-json"}, args...)...)
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}
