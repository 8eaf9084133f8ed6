package timetravel_test

import (
	"testing"

	"github.com/flipbook/flipbook/internal/docpicture"
	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/golden"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui/timetravel"
)

func TestPicture(t *testing.T) {
	driver := testkit.New(timetravel.Wrap(Notes{}), 66, 11)
	driver.Send(keysim.Type("abc"), keysim.F(12), keysim.Left)
	golden.Assert(t, driver.Frame(), "inspector")
	docpicture.Update(t, driver.Frame(), "timetravel")
}
