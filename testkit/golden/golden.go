// Package golden holds frames to files that a person can read in a pull request.
//
// A golden records a frame's size, cursor, title, text, styles and images. To write the goldens
// that are missing or out of date, run
//
//	UPDATE_GOLDENS=1 go test ./...
//
// The package defines no flag, but if the tests define -update, it acts as UPDATE_GOLDENS=1 does.
// It is built on goldie, and withdraws that package's -update, -clean and -template flags.
package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/internal/page"
	"github.com/flipbook/flipbook/tui/cell"
)

const howToUpdate = "run the test with " + goldenfile.UpdateEnv + "=1"

var (
	claims goldenfile.Claims

	// updating orders writes, since Windows cannot replace a file that is being read.
	updating sync.Mutex
)

// Assert fails the test unless frame is the one in the golden with the given name. The file is
// goldens/<package path>/<name>.txt under the module's root, unless an option moves it.
//
// A slash in the name makes a folder, so t.Name() will do, and characters that some file system
// refuses are escaped. The test also fails if the golden is missing or unreadable, if the name would
// leave its folder, or if it has been given a different frame in this run. Assert is safe in
// parallel tests, and never deletes or rewrites any file but its own.
func Assert(t testing.TB, frame cell.Frame, name string, options ...Option) {
	t.Helper()
	if err := assert(t, frame, name, options); err != nil {
		t.Errorf("golden: %v", err)
	}
}

func assert(t testing.TB, frame cell.Frame, name string, options []Option) error {
	t.Helper()
	path, err := locate(name, options)
	if err != nil {
		return err
	}
	update, err := goldenfile.Updating()
	if err != nil {
		return err
	}
	encoded := goldenfile.Encode(frame)
	if err := claims.Claim(path, t.Name(), encoded); err != nil {
		return err
	}
	// goldie must never be the one to write: with GOLDIE_CLEAN it would remove the whole folder first.
	if update || updateFlagSet() {
		exhibit(t, path, frame)
		return write(t, path, frame)
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		report := complain(t, page.Exhibit{Title: path, Frame: frame, Problem: "The golden does not exist."})
		return fmt.Errorf("%s does not exist; to write this frame to it, %s\n%v\n%s", path, howToUpdate, frame, report)
	case err != nil:
		return err
	case info.Size() > goldenfile.MaxBytes:
		return fmt.Errorf("%s: %w", path, goldenfile.ErrTooLarge)
	}
	compare(t, path, frame, encoded)
	return nil
}

func write(t testing.TB, path string, frame cell.Frame) error {
	t.Helper()
	updating.Lock()
	defer updating.Unlock()
	written, err := goldenfile.Update(path, frame)
	if written {
		t.Logf("golden: wrote %s", path)
	}
	return err
}

func compare(t testing.TB, path string, frame cell.Frame, encoded []byte) {
	t.Helper()
	var difference error
	goldie.New(t,
		goldie.WithFixtureDir(filepath.Dir(path)),
		goldie.WithNameSuffix(""),
		goldie.WithEqualFn(func(actual, golden []byte) bool {
			if !bytes.Equal(actual, golden) {
				difference = goldenfile.Compare(golden, frame)
			}
			return difference == nil
		}),
		goldie.WithDiffFn(func(_, _ string) string {
			e := page.Exhibit{Title: path, Frame: frame, Problem: "The frame differs from the golden."}
			if !errors.As(difference, &e.Mismatch) {
				e.Problem = "The golden cannot be read: " + difference.Error()
			}
			return fmt.Sprintf("%s:\n%v\n\nTo accept the frame, %s\n%s", path, difference, howToUpdate, complain(t, e))
		}),
	).Assert(t, filepath.Base(path), encoded)
	if difference == nil {
		exhibit(t, path, frame)
	}
}

// exhibit puts a frame that is in order into the test's report, if one is requested.
func exhibit(t testing.TB, path string, frame cell.Frame) {
	t.Helper()
	if page.Requested() {
		page.Of(t).Add(page.Exhibit{Title: path, Frame: frame})
	}
}

// complain puts a failure into the test's report, and returns the line that points to it.
func complain(t testing.TB, e page.Exhibit) string {
	t.Helper()
	p := page.Of(t)
	p.Add(e)
	return p.Announce()
}
