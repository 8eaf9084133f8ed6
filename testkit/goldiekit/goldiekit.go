// Package goldiekit asserts frames through a test's own [goldie.Goldie].
//
// Importing goldie defines the flags -update, -clean and -template. Package golden needs none.
package goldiekit

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/internal/page"
	"github.com/flipbook/flipbook/tui/cell"
)

var claims goldenfile.Claims

// Assert fails the test unless frame is the one in g's fixture with the given name. g names, reads and
// writes the file, by its own options and flags. The file's format, the exact comparison and the account
// of a mismatch are those of package golden; g keeps its own for its other fixtures.
//
// The test also fails if the fixture has been given a different frame in this run.
func Assert(t testing.TB, g *goldie.Goldie, frame cell.Frame, name string) {
	t.Helper()
	if err := assert(t, *g, frame, name); err != nil {
		t.Errorf("goldiekit: %v", err)
	}
}

// assert takes a copy of the user's Goldie, since it sets options on it.
func assert(t testing.TB, g goldie.Goldie, frame cell.Frame, name string) error {
	t.Helper()
	path, err := filepath.Abs(g.GoldenFileName(t, name))
	if err != nil {
		return err
	}
	encoded := goldenfile.Encode(frame)
	if err := claims.Claim(path, t.Name(), encoded); err != nil {
		return err
	}
	var difference error
	equal := func(_, stored []byte) bool {
		if difference = goldenfile.Compare(stored, frame); difference == nil {
			page.GoldenPassed(t, path, frame)
		}
		return difference == nil
	}
	diff := func(_, _ string) string {
		return fmt.Sprintf("%s:\n%v\n\nTo accept the frame, run the test with -update\n%s", path, difference, page.GoldenFailed(t, path, frame, difference))
	}
	if err := errors.Join(g.WithEqualFn(equal), g.WithDiffFn(diff)); err != nil {
		return err
	}
	g.Assert(t, name, encoded)
	return nil
}
