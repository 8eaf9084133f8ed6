package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A stage is a part of a command that notes its status.
type stage struct {
	span
	role
	form noteForm
}

// A span is a part of a command, in bytes. The zero span is none.
type span struct{ from, to uint }

// spanOf leaves out the ; or & that ends a statement.
func spanOf(n syntax.Node) span {
	if s, ok := n.(*syntax.Stmt); ok && s.Semicolon.IsValid() {
		return span{s.Pos().Offset(), s.Semicolon.Offset()}
	}
	return span{n.Pos().Offset(), n.End().Offset()}
}

func (s span) holds(other span) bool { return s.from <= other.from && other.to <= s.to }

// A role is what the place of a statement means for its status.
type role struct {
	lost    bool // nothing will show the status, or look at it
	asked   bool // the command looks at it
	answers bool // its output is all that counts, unless it crashes
	forked  bool // the shell runs it in a subshell
	reads   bool // it reads a pipe, so its end excuses the writers
	feeds   span // the pipeline that it writes to
	andList span // the run of && that it is in
}

// A plan is the stages of a command, each before those inside it.
type plan struct {
	command   string
	stages    []stage
	functions []string
	mindsJobs bool // it would be given a subshell in place of a background job
	catches   bool // it handles signals, so Ctrl+C need not end it
}

func newPlan(command string) plan {
	parsed := parseShell(command)
	p := plan{command: command, mindsJobs: expands(parsed, "!")}
	syntax.Walk(parsed, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDecl:
			p.functions = append(p.functions, n.Name.Value)
		case *syntax.CallExpr:
			p.mindsJobs = p.mindsJobs || slices.Contains([]string{"jobs", "fg", "kill", "pkill", "killall", "trap"}, nameOf(n))
			if nameOf(n) == "trap" && len(n.Args) > 1 { // an empty action ignores the signal, in subshells too
				p.catches = p.catches || strings.Trim(p.text(spanOf(n.Args[1])), `'"`) != ""
			}
		}
		return true
	})
	p.addList(parsed.Stmts, role{})
	syntax.Walk(parsed, func(n syntax.Node) bool {
		if substitution, ok := n.(*syntax.CmdSubst); ok && !substitution.Backquotes {
			first := len(p.stages)
			p.addList(substitution.Stmts, role{lost: true, feeds: spanOf(n)})
			for i := range p.stages[first:] {
				p.stages[first+i].answers = true
			}
		}
		_, assigns := n.(*syntax.Assign) // which passes the status on
		return !assigns
	})
	return p
}

func (p *plan) text(s span) string { return strings.TrimSpace(p.command[s.from:s.to]) }

// nameOf returns the first word of a call, if it is plain.
func nameOf(call *syntax.CallExpr) string {
	if len(call.Args) == 0 {
		return ""
	}
	return call.Args[0].Lit()
}

func has(node syntax.Node, wanted func(syntax.Node) bool) (found bool) {
	syntax.Walk(node, func(n syntax.Node) bool {
		found = found || wanted(n)
		return !found
	})
	return found
}

func expands(node syntax.Node, parameter string) bool {
	return has(node, func(n syntax.Node) bool {
		expansion, ok := n.(*syntax.ParamExp)
		return ok && expansion.Param.Value == parameter
	})
}

// asksStatus reports whether a statement looks at the status of the one before.
func asksStatus(s *syntax.Stmt) bool {
	if pair, ok := s.Cmd.(*syntax.BinaryCmd); ok && pair.Op != syntax.Pipe {
		return asksStatus(pair.X)
	}
	return expands(s, "?")
}

// asksOnly matches the commands whose status is an answer, and no failure.
var asksOnly = regexp.MustCompile(`^(\w+=\S*\s+)*(\w+=(\$\(|\x60))?(read|wait|test|\[|false|expr|type|command -v)(\s|$)`)

func (p *plan) addList(list []*syntax.Stmt, whole role) {
	for i, s := range list {
		own := whole
		if i < len(list)-1 {
			asked := asksStatus(list[i+1])
			own = role{lost: !asked, asked: asked, feeds: whole.feeds}
		}
		p.add(s, own)
	}
}

func (p *plan) add(s *syntax.Stmt, r role) {
	feeds := r.feeds != span{}
	switch {
	case s.Negated, s.Background && (p.mindsJobs || feeds): // a subshell would hold the pipe open
		return
	case s.Background:
		r = role{lost: true, forked: true}
	}
	switch cmd := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		p.addPair(cmd, spanOf(s), r)
	case *syntax.Subshell:
		p.addStage(spanOf(s), r, onExit)
	case *syntax.CallExpr:
		r.lost = r.lost && (feeds && r.forked || !asksOnly.MatchString(p.text(spanOf(s))))
		p.addStage(spanOf(s), r, p.formOf(cmd, r))
	default: // its status is that of one of its parts, which answers for it
		p.addStage(spanOf(s), role{reads: r.reads}, onExit)
		r.forked, r.reads = false, false
		p.addCompound(cmd, r)
	}
}

func (p *plan) formOf(call *syntax.CallExpr, r role) noteForm {
	switch name := nameOf(call); {
	case r.forked:
		return onExit
	case name == "eval" || name == "." || slices.Contains(p.functions, name):
		return afterwards
	}
	return onFailure
}

func (p *plan) addStage(s span, r role, form noteForm) {
	if r.lost || r.reads {
		p.stages = append(p.stages, stage{s, r, form})
	}
}

func (p *plan) addPair(pair *syntax.BinaryCmd, whole span, r role) {
	r.forked = pair.Op == syntax.Pipe
	first, second := r, r
	switch pair.Op {
	case syntax.Pipe:
		first, second.reads = role{lost: true, forked: true, reads: r.reads, feeds: cmp.Or(r.feeds, whole)}, true
	case syntax.AndStmt:
		first.andList = cmp.Or(r.andList, whole)
	default:
		first.lost, first.asked = false, true
	}
	p.add(pair.X, first)
	p.add(pair.Y, second)
}

func (p *plan) addCompound(cmd syntax.Command, r role) {
	condition := role{asked: true, feeds: r.feeds}
	switch cmd := cmd.(type) {
	case *syntax.Block:
		p.addList(cmd.Stmts, r)
	case *syntax.IfClause:
		for branch := cmd; branch != nil; branch = branch.Else {
			p.addList(branch.Cond, condition)
			p.addList(branch.Then, r)
		}
	case *syntax.CaseClause:
		for _, item := range cmd.Items {
			p.addList(item.Stmts, r)
		}
	case *syntax.WhileClause:
		p.addList(cmd.Cond, condition)
		p.addBody(cmd.Do, r)
	case *syntax.ForClause:
		p.addBody(cmd.Do, r)
	}
}

// addBody adds the body of a loop, whose last status is lost when it starts again.
func (p *plan) addBody(body []*syntax.Stmt, r role) {
	first := len(p.stages)
	p.addList(body, role{lost: !r.asked, asked: r.asked, feeds: r.feeds})
	if slices.ContainsFunc(p.stages[first:], func(s stage) bool { return s.reads }) {
		whole := span{spanOf(body[0]).from, spanOf(body[len(body)-1]).to}
		p.stages = slices.Insert(p.stages, first, stage{span: whole, form: eachRound})
	}
}
