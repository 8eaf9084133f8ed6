package golden

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/flipbook/flipbook/internal/goldenfile"
)

// Suite keeps the golden in goldens/<name> rather than in the folder named after the package.
func Suite(name string) Option { return func(s *settings) { s.suite = name } }

// Dir keeps the golden in dir, or with [Suite] in that folder of dir. A relative dir starts at the
// package's folder, as "testdata" does.
func Dir(dir string) Option { return func(s *settings) { s.dir = dir } }

// Path keeps the golden in exactly that file, whatever its name and the other options. A relative
// path starts at the package's folder.
func Path(path string) Option { return func(s *settings) { s.path = path } }

// packageDir is where go test starts, found before any test can change directory.
var packageDir, errPackageDir = os.Getwd()

func (s settings) locate(name string) (string, error) {
	if errPackageDir != nil {
		return "", errPackageDir
	}
	if s.path != "" {
		return fromPackage(s.path), nil
	}
	dir, suite := fromPackage(s.dir), ""
	if s.dir == "" {
		root, packagePath, err := findModule()
		if err != nil {
			return "", err
		}
		dir, suite = filepath.Join(root, "goldens"), packagePath
	}
	if s.suite != "" {
		var err error
		if suite, err = goldenfile.SafeName(s.suite); err != nil {
			return "", err
		}
	}
	return goldenfile.Path(filepath.Join(dir, suite), name)
}

func fromPackage(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(packageDir, path)
}

// findModule returns the root of the module under test, and the package's path within it.
func findModule() (root, packagePath string, err error) {
	for root = packageDir; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			return root, packagePath, nil
		}
		if root == filepath.Dir(root) {
			return "", "", fmt.Errorf("no go.mod is in or above %s; run the test in its module, or use golden.Dir", packageDir)
		}
		packagePath = filepath.Join(filepath.Base(root), packagePath)
	}
}
