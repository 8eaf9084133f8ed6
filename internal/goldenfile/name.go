package goldenfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flipbook/flipbook/internal/lazy"
)

// Ext ends the name of a golden file.
const Ext = ".txt"

// maxPartBytes leaves room for the extension in the 255 bytes that file systems allow.
const maxPartBytes = 240

var devicePattern = lazy.Regexp(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)\d) *(\.|$)`)

// Path returns the file of the golden with the given name in dir. See [SafeName].
func Path(dir, name string) (string, error) {
	safe, err := SafeName(name)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, safe+Ext), nil
}

// SafeName returns name as a relative path that is valid on every system and in a Go module. A slash
// makes a folder, and what some system refuses is written as %XX, so different names stay different.
// It refuses a name that would leave its folder.
func SafeName(name string) (string, error) {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if part == "" || part == "." || part == ".." {
			return "", fmt.Errorf(`the name %q must stay inside its folder: no part between slashes may be empty, "." or ".."`, name)
		}
		if parts[i] = escape(part); len(parts[i]) > maxPartBytes {
			return "", fmt.Errorf("the name %.60q… is too long: a part between slashes takes at most %d bytes", name, maxPartBytes)
		}
	}
	return filepath.Join(parts...), nil
}

func escape(part string) string {
	var out strings.Builder
	for at := 0; at < len(part); {
		r, size := utf8.DecodeRuneInString(part[at:])
		first, last := at == 0, at+size == len(part)
		allowed := unicode.IsLetter(r) || strings.ContainsRune("0123456789!#$&()+,-.=@[]^_{} ", r)
		// Windows drops a dot or a space at the end, and a leading dot hides a file or makes ".git".
		if allowed && (!first && !last || r != '.' && r != ' ') && (!first || !devicePattern().MatchString(part)) {
			out.WriteRune(r)
		} else {
			for _, b := range []byte(part[at : at+size]) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		}
		at += size
	}
	return out.String()
}
