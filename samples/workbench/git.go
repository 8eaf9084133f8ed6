package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A repository is all that the app reads. Hashes are those that it has given.
type repository interface {
	head(ctx context.Context) (head, error)
	log(ctx context.Context, hash string, skip, count int) ([]commit, error)
	changes(ctx context.Context, hash string) ([]change, error)
	diff(ctx context.Context, hash string, paths ...string) (string, error)
	files(ctx context.Context, hash string) ([]file, error)
	read(ctx context.Context, object string) (string, error) // a hash, or a commit's and a path after ":"
}

type head struct{ hash, branch string } // without commits there is no hash

type commit struct {
	hash, refs, author, subject, body string
	time                              time.Time
}

type change struct {
	paths          []string // the old and the new for a rename, and none for the whole commit
	added, removed int
}

type file struct{ kind, hash, path string } // kind is blob, tree or, for a submodule, commit

// git is the repository in a folder.
type git string

const maxOutput = 32 << 20

func open(ctx context.Context, folder string) (git, error) {
	root, err := git(folder).run(ctx, "rev-parse", "--show-toplevel")
	if err != nil { // a bare repository has no top level
		root, err = git(folder).run(ctx, "rev-parse", "--absolute-git-dir")
	}
	return git(strings.TrimSuffix(root, "\n")), err
}

// run keeps git from writing, from fetching what a partial clone lacks, and from starting other programs.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{
		"-C", string(g), "--no-pager", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "core.quotePath=false",
	}, args)...)
	var out, complaint strings.Builder
	cmd.Env, cmd.Stderr = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="), &complaint
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", err
	}
	_, _ = io.CopyN(&out, pipe, maxOutput+1) // Wait reports a failure
	_ = pipe.Close()                         // which ends a git that has more to say
	err = cmd.Wait()
	if out.Len() > maxOutput {
		return "", fmt.Errorf("too large to show: over %d MiB", maxOutput>>20)
	} else if err != nil {
		return "", fmt.Errorf("%s: %s", g, cmp.Or(strings.TrimPrefix(strings.TrimSpace(complaint.String()), "fatal: "), err.Error()))
	}
	return out.String(), nil
}

// fields returns output of which each part ends in a NUL, the one byte that no name or message holds.
func (g git) fields(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.run(ctx, args...)
	parts := strings.Split(out, "\x00")
	return parts[:len(parts)-1], err
}

func (g git) head(ctx context.Context) (head, error) {
	hash, err := g.run(ctx, "rev-list", "-1", "--ignore-missing", "HEAD", "--")
	branch, _ := g.run(ctx, "symbolic-ref", "--short", "HEAD") // it fails if HEAD is detached
	return head{strings.TrimSpace(hash), cmp.Or(strings.TrimSpace(branch), "detached")}, err
}

func (g git) log(ctx context.Context, hash string, skip, count int) (commits []commit, err error) {
	fields, err := g.fields(ctx, "log", "-z", "--format=%H%x00%D%x00%an%x00%s%x00%b%x00%at", "--encoding=UTF-8", "--decorate=short",
		"--no-show-signature", "--skip="+strconv.Itoa(skip), "--max-count="+strconv.Itoa(count), "--end-of-options", hash, "--")
	for f := fields; len(f) >= 6; f = f[6:] {
		seconds, _ := strconv.ParseInt(f[5], 10, 64)
		commits = append(commits, commit{f[0], f[1], f[2], f[3], strings.TrimSpace(f[4]), time.Unix(seconds, 0)})
	}
	return commits, err
}

// diffTree returns the arguments that compare a commit with its first parent.
func diffTree(format, hash string, paths ...string) []string {
	return append([]string{"diff-tree", format, "-z", "-r", "-M", "--root", "--no-commit-id", "--diff-merges=first-parent",
		"--no-ext-diff", "--no-textconv", "--end-of-options", hash, "--"}, paths...)
}

func (g git) changes(ctx context.Context, hash string) (changes []change, err error) {
	fields, err := g.fields(ctx, diffTree("--numstat", hash)...)
	for ; len(fields) > 0; fields = fields[1:] {
		f := strings.SplitN(fields[0], "\t", 3)
		c := change{paths: f[2:]}
		c.added, _ = strconv.Atoi(f[0]) // a binary file has "-"
		c.removed, _ = strconv.Atoi(f[1])
		if f[2] == "" {
			c.paths, fields = fields[1:3], fields[2:]
		}
		changes = append(changes, c)
	}
	return changes, err
}

func (g git) diff(ctx context.Context, hash string, paths ...string) (string, error) {
	return g.run(ctx, diffTree("--patch", hash, paths...)...)
}

func (g git) files(ctx context.Context, hash string) (files []file, err error) {
	lines, err := g.fields(ctx, "ls-tree", "-z", "-r", "-t", "--end-of-options", hash)
	for _, line := range lines {
		about, path, _ := strings.Cut(line, "\t")
		f := strings.Fields(about)
		files = append(files, file{f[1], f[2], path})
	}
	return files, err
}

func (g git) read(ctx context.Context, object string) (string, error) {
	return g.run(ctx, "cat-file", "blob", "--end-of-options", object)
}
