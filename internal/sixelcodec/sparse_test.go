package sixelcodec_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/sixelcodec"
)

func TestSparseAgreesWithDecodeShown(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	tokens := []string{"~", "?", "A", "o", "!7K", "!9?", "#1", "#2", "#0;2;9;50;9", "$", "-"}
	for range 500 {
		data := fmt.Sprintf("\x1bP0;%dq\"1;1;%d;%d", r.IntN(2), 1+r.IntN(20), 1+r.IntN(20))
		for range r.IntN(30) {
			data += tokens[r.IntN(len(tokens))]
		}
		data += "\x1b\\"
		whole, err := sixelcodec.DecodeShown(strings.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		sparse, err := sixelcodec.DecodeSparse(strings.NewReader(data))
		if err != nil || sparse.Bounds() != whole.Bounds() {
			t.Fatalf("%q: got %v, %v", data, sparse, err)
		}
		area := image.Rect(r.IntN(30)-2, r.IntN(30)-2, r.IntN(30), r.IntN(30))
		inside := area.Intersect(whole.Bounds())
		want := image.NewNRGBA(inside.Sub(inside.Min))
		draw.Draw(want, want.Rect, whole, inside.Min, draw.Src)
		if got := sparse.Crop(area); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("%q differs in %v", data, area)
		}
		if want := bytes.Contains(want.Pix, []byte{0xff}); sparse.Paints(area) != want {
			t.Fatalf("%q: Paints(%v) is not %v", data, area, want)
		}
	}
}
