package goldenfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/flipbook/flipbook/internal/atomicfile"
	"github.com/flipbook/flipbook/tui/cell"
)

// UpdateEnv is the environment variable that asks for goldens to be written.
const UpdateEnv = "UPDATE_GOLDENS"

// Updating reports whether UpdateEnv is set. Call it for each assertion: go test caches a result by
// the variables that are read while tests run.
func Updating() (bool, error) {
	value := strings.TrimSpace(os.Getenv(UpdateEnv))
	if value == "" {
		return false, nil
	}
	on, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		return false, fmt.Errorf("%s is %q; set it to 1 or 0", UpdateEnv, value)
	}
	return on, nil
}

// Read returns the contents of a golden file. For a missing one, the error wraps fs.ErrNotExist.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxBytes+1))
}

// Update makes frame the golden at path, in one step, and reports whether it had to write: it
// keeps the file only if it holds exactly that frame. It refuses to replace a file that is not a golden.
func Update(path string, frame cell.Frame) (written bool, err error) {
	old, err := Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return false, err
	case Compare(old, frame) == nil:
		return false, nil
	case !looksGolden(old):
		return false, fmt.Errorf("%s is not a golden frame, so it was left alone; remove it or choose another name", path)
	}
	data := Encode(frame)
	if len(data) > MaxBytes {
		return false, fmt.Errorf("%s was not written: %w", path, ErrTooLarge)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	err = atomicfile.Write(path, data, 0o666)
	return err == nil, err
}

// looksGolden accepts a golden that is empty, damaged, in a merge conflict or saved as UTF-16.
func looksGolden(data []byte) bool {
	start := bytes.ToLower(bytes.ReplaceAll(data[:min(len(data), 1024)], []byte{0}, nil))
	for line := range bytes.Lines(start) {
		line = bytes.TrimSpace(bytes.TrimLeft(line, "\ufeff\ufffd"))
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("<<<<<<<")) {
			return bytes.HasPrefix(line, []byte(magic))
		}
	}
	return len(bytes.TrimSpace(data)) == 0
}

// Claims remembers the frame that each golden has been given in one run. The zero value is ready, and
// it is safe for concurrent use.
type Claims struct{ byPath sync.Map }

type claim struct {
	path, owner string
	digest      [sha256.Size]byte
}

// Claim records that owner, such as a test, holds a frame, as [Encode] gives it, to the golden at path. It
// returns an error if that golden has been given another frame, or if another's path differs only in
// letter case.
func (c *Claims) Claim(path, owner string, encoded []byte) error {
	mine := claim{path, owner, sha256.Sum256(encoded)}
	stored, _ := c.byPath.LoadOrStore(strings.ToLower(path), mine)
	switch first := stored.(claim); {
	case first.path != path:
		return fmt.Errorf("%s differs only in letter case from %s, which %s uses; on Windows and macOS they are one file", path, first.path, first.owner)
	case first.digest != mine.digest:
		return fmt.Errorf("%s was already given a different frame by %s; give each frame its own name", path, first.owner)
	}
	return nil
}
