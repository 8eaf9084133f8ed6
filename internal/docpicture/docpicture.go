// Package docpicture keeps the pictures in the manual the same as the goldens that they show.
package docpicture

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/flipbook/flipbook/internal/atomicfile"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/picture"
	"github.com/flipbook/flipbook/tui/cell"
)

// Update writes frame as docs/pictures/<name>.png while goldens are being updated. It is for the
// tests of packages that lie two folders below the module's root.
func Update(t *testing.T, frame cell.Frame, name string) {
	t.Helper()
	if updating, _ := goldenfile.Updating(); !updating { // a golden reports a bad value
		return
	}
	var png bytes.Buffer
	if err := picture.PNG(&png, frame, picture.NoSystemFonts()); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.Write(filepath.Join("..", "..", "docs", "pictures", name+".png"), png.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
