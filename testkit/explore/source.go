package explore

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A callSite is the stack of a call of Run or Fuzz.
//
// The app and the options are functions, which cannot be printed. So the test that repeats a failure
// is a copy of the one that found it, and of any helper between, that calls Replay instead.
type callSite []uintptr

func findCallSite() callSite {
	callers := make([]uintptr, 32)
	return callers[:runtime.Callers(3, callers)]
}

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

// regressionTest returns the source of a test that takes steps, and the file that it belongs in.
func (site callSite) regressionTest(steps []Step) (test, name string, err error) {
	caller, _ := runtime.CallersFrames(site).Next()
	path := caller.File
	if name = filepath.Base(path); !filepath.IsAbs(path) {
		path = name // under -trimpath; a test runs in its package's folder
	}
	file, err := parseFile(path)
	if err != nil {
		return "", "", err
	}
	var funcs []*ast.FuncDecl // from the caller outwards
	for frames, more := runtime.CallersFrames(site), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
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

// callReplay turns the call of Run or Fuzz on a line into one of Replay, if it finds it.
func (s *sourceFile) callReplay(in *ast.FuncDecl, line int, steps []Step) bool {
	pkg := "explore"
	for _, spec := range s.Imports {
		if spec.Name != nil && strings.HasSuffix(spec.Path.Value, `/testkit/explore"`) {
			pkg = spec.Name.Name
		}
	}
	for node := range ast.Preorder(in) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) < 2 || !s.spans(call, line) {
			continue
		}
		for part := range ast.Preorder(call.Fun) {
			if f, ok := part.(*ast.SelectorExpr); ok && isName(f.X, pkg) && (f.Sel.Name == "Run" || f.Sel.Name == "Fuzz") {
				s.replace(f.Sel, "Replay")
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
