// Package golden holds frames to files that a person can read in a pull request.
//
// A golden records a frame's size, cursor, title, text, styles and images, and is compared exactly.
// To write the goldens that are missing or out of date, run
//
//	UPDATE_GOLDENS=1 go test ./...
//
// The package defines no flag. If the tests define -update, or import a package that does, it acts as
// UPDATE_GOLDENS=1 does.
package golden

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"sync"
	"testing"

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

// An Option changes where a golden is kept or how it is compared.
type Option func(*settings)

type settings struct {
	suite, dir, path string
	compare          func(golden []byte, frame cell.Frame) error
}

// Tolerant lets a photo on a terminal pass if its mean colours are close to the golden's, as after a
// change of encoder. A thin curve or a small label in the photo can then change unseen. The rest of the
// frame is compared exactly, and an update writes any change.
func Tolerant() Option { return func(s *settings) { s.compare = goldenfile.CompareTolerant } }

// Assert fails the test unless frame is the one in the golden with the given name. The file is
// goldens/<package path>/<name>.txt under the module's root, unless an option moves it.
//
// A slash in the name makes a folder, so t.Name() will do, and characters that some file system
// refuses are escaped. The test also fails if the golden is missing or unreadable, if the name would
// leave its folder, or if it has been given a different frame in this run. Assert is safe in
// parallel tests, and never deletes or rewrites any file but its own.
//
// The root package's goldens lie directly in goldens/. An escaped character is written as %XX, so "a:b"
// is a%3Ab.txt, and a part of a name between slashes is at most 240 bytes once escaped. A name with an
// empty, "." or ".." part is refused, and so are two that differ only in letter case.
//
// An update replaces the file in one step, so a failed write leaves the old one whole. It refuses to
// replace a file that is not a golden. A failure lists the first 20 changes and 30 rows.
func Assert(t testing.TB, frame cell.Frame, name string, options ...Option) {
	t.Helper()
	s := settings{compare: goldenfile.Compare}
	for _, option := range options {
		option(&s)
	}
	if err := s.assert(t, frame, name); err != nil {
		t.Errorf("golden: %v", err)
	}
}

func (s settings) assert(t testing.TB, frame cell.Frame, name string) error {
	t.Helper()
	path, err := s.locate(name)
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
	if update || updateFlagSet() {
		page.GoldenPassed(t, path, frame)
		return write(t, path, frame)
	}
	stored, err := goldenfile.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; to write this frame to it, %s\n%v\n%s", path, howToUpdate, frame, page.GoldenFailed(t, path, frame, err))
	case err != nil:
		return err
	case !bytes.Equal(stored, encoded): // which saves encoding the frame again
		if err := s.compare(stored, frame); err != nil {
			return fmt.Errorf("%s:\n%w\n\nTo accept the frame, %s\n%s", path, err, howToUpdate, page.GoldenFailed(t, path, frame, err))
		}
	}
	page.GoldenPassed(t, path, frame)
	return nil
}

func updateFlagSet() bool {
	f := flag.Lookup("update")
	return f != nil && f.Value.String() == "true"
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
