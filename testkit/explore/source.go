package explore

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/testkit/internal/fault"
)

// A callSite is the stack of a call that explores, from the test's side.
//
// The app and the options are functions, which cannot be printed. So the test that repeats a failure
// is a copy of the one that found it, and of any helper between, that calls Replay instead.
type callSite []runtime.Frame

func findCallSite() callSite { return fault.Callers() }

var explorePath = reflect.TypeFor[Step]().PkgPath()

// replays names the function that replays for each that explores, here and in the kits beside this package.
var replays = map[string]string{"Run": "Replay", "Fuzz": "Replay", "Explore": "Replay", "RunTarget": "ReplayTarget", "FuzzTarget": "ReplayTarget"}

// A sourceFile is a parsed test file, with changes to make to it.
type sourceFile struct {
	*ast.File
	lines *token.File
	text  []byte
	edits []edit
}

type edit struct {
	from, to token.Pos
	text     string
}

// regressionTest returns the source of a test that takes steps, and the file that it belongs in, with any import that the file lacks.
func (site callSite) regressionTest(steps []Step) (test, name string, err error) {
	caller := site[0]
	path := caller.File
	if name = filepath.Base(path); !filepath.IsAbs(path) {
		path = name // under -trimpath; a test runs in its package's folder
	}
	file, err := parseFile(path)
	if err != nil {
		return "", "", err
	}
	var funcs []*ast.FuncDecl // from the caller outwards
	for _, frame := range site {
		if f := file.funcAt(frame.Line); frame.File == caller.File && f != nil && !slices.Contains(funcs, f) {
			funcs = append(funcs, f)
		}
	}
	if len(funcs) == 0 || !isTest(funcs[len(funcs)-1]) || !file.callReplay(funcs[0], caller.Line, steps) {
		return "", "", errors.New("the call is not part of a test in its file")
	}
	// The suffix lets the tests of several failures stand side by side.
	file.rename(funcs, fmt.Sprintf("Replay%04X", uint16(crc32.ChecksumIEEE(fmt.Append(nil, funcs[len(funcs)-1].Name, steps)))))
	var copies []string
	for _, f := range slices.Backward(funcs) {
		copies = append(copies, file.edited(f))
	}
	formatted, err := format.Source([]byte(strings.Join(copies, "\n\n")))
	if file.importName(explorePath) == "" {
		name += fmt.Sprintf(", and import %q there", explorePath)
	}
	return string(formatted), name, err
}

func parseFile(path string) (*sourceFile, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &sourceFile{File: file, lines: files.File(file.Pos()), text: text}, nil
}

func isTest(f *ast.FuncDecl) bool {
	return strings.HasPrefix(f.Name.Name, "Test") || strings.HasPrefix(f.Name.Name, "Fuzz")
}

func (s *sourceFile) spans(node ast.Node, line int) bool {
	return s.lines.Line(node.Pos()) <= line && line <= s.lines.Line(node.End())
}

// funcAt returns the function, not a method, that a line is part of, or nil.
func (s *sourceFile) funcAt(line int) *ast.FuncDecl {
	for _, decl := range s.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && s.spans(f, line) {
			return f
		}
	}
	return nil
}

func (s *sourceFile) replace(node ast.Node, text string) {
	s.edits = append(s.edits, edit{node.Pos(), node.End(), text})
}

// importName returns the name under which the file imports a package, or "".
func (s *sourceFile) importName(pkg string) string {
	for _, spec := range s.Imports {
		if spec.Path.Value != strconv.Quote(pkg) {
			continue
		}
		if spec.Name != nil {
			return spec.Name.Name
		}
		return path.Base(pkg)
	}
	return ""
}

// isKit reports whether expr names one of the testkit's packages.
func (s *sourceFile) isKit(expr ast.Expr) bool {
	return slices.ContainsFunc(s.Imports, func(spec *ast.ImportSpec) bool {
		pkg, _ := strconv.Unquote(spec.Path.Value)
		return path.Dir(pkg) == path.Dir(explorePath) && isName(expr, s.importName(pkg))
	})
}

// callReplay turns the call that explores on a line into one that replays, if it finds it.
func (s *sourceFile) callReplay(in *ast.FuncDecl, line int, steps []Step) bool {
	pkg := cmp.Or(s.importName(explorePath), "explore")
	for node := range ast.Preorder(in) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) < 2 || !s.spans(call, line) {
			continue
		}
		for part := range ast.Preorder(call.Fun) {
			if f, ok := part.(*ast.SelectorExpr); ok && s.isKit(f.X) && replays[f.Sel.Name] != "" {
				s.replace(f.Sel, replays[f.Sel.Name])
				s.edits = append(s.edits, edit{call.Args[0].End(), call.Args[0].End(), ", " + stepsLiteral(pkg+".", steps)})
				return true
			}
		}
	}
	return false
}

func isName(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name
}

// rename gives funcs a suffix wherever they name each other, and makes a fuzz target a test.
func (s *sourceFile) rename(funcs []*ast.FuncDecl, suffix string) {
	for _, f := range funcs {
		members := map[*ast.Ident]bool{}
		for node := range ast.Preorder(f) {
			switch n := node.(type) {
			case *ast.SelectorExpr:
				if members[n.Sel] = true; isName(n.X, "testing") && n.Sel.Name == "F" {
					s.replace(n.Sel, "T")
				}
			case *ast.Ident:
				if members[n] || !slices.ContainsFunc(funcs, func(f *ast.FuncDecl) bool { return f.Name.Name == n.Name }) {
					continue
				}
				if rest, isFuzz := strings.CutPrefix(n.Name, "Fuzz"); isFuzz {
					s.replace(n, "Test"+rest+suffix)
				} else {
					s.replace(n, n.Name+suffix)
				}
			}
		}
	}
}

// edited returns the text of node with the edits that lie inside it.
func (s *sourceFile) edited(node ast.Node) string {
	slices.SortFunc(s.edits, func(a, b edit) int { return int(a.from - b.from) })
	var b strings.Builder
	at := node.Pos()
	for _, e := range s.edits {
		if e.from >= at && e.to <= node.End() {
			b.Write(s.text[s.lines.Offset(at):s.lines.Offset(e.from)])
			b.WriteString(e.text)
			at = e.to
		}
	}
	b.Write(s.text[s.lines.Offset(at):s.lines.Offset(node.End())])
	return b.String()
}
