package vt_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/kitty"
	"github.com/flipbook/flipbook/testkit/vt"
)

// apc wraps each command of kitty's graphics protocol.
func apc(commands ...string) string { return "^_G" + strings.Join(commands, `^\^_G`) + `^\` }

var (
	red     = apc("i=1,f=24,s=1,v=1,q=1;/wAA")
	redBox  = red + apc("a=p,i=1,p=1,c=2,r=2,C=1")
	virtual = red + apc("a=p,i=1,U=1,c=2,r=2") + "^[38;5;1m"
)

// holder is a placeholder with diacritics for the given numbers.
func holder(numbers ...int) string {
	text := []rune{kitty.Placeholder}
	for _, n := range numbers {
		text = append(text, kitty.Diacritics[n])
	}
	return string(text)
}

func reopened(t *testing.T, term *vt.Terminal) *vt.Terminal {
	t.Helper()
	loaded, err := vt.Load(bytes.NewReader(term.State()))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestKittyCells(t *testing.T) {
	const gone, stays = "||| 0,0", "##|##|| 0,0"
	transparent := apc("a=T,s=2,v=1,c=2,r=1,C=1;AAAAAAAAAAA=")
	for _, tt := range []struct{ name, output, want string }{
		{"the cursor moves past it", "a" + red + apc("a=p,i=1,c=2,r=2"), "a##| ##|| 3,1"},
		{"its own size", apc("a=T,f=24,s=1,v=1;/wAA"), "#||| 1,0"},
		{"an offset past the cell", apc("a=T,f=24,s=2,v=1,X=99;/wAA/wAA"), "##||| 2,0"},
		{"one side keeps the proportions", red + apc("a=p,i=1,c=4"), "####|####|| 4,1"},
		{"at the edge the cursor wraps", "^[5G" + red + apc("a=p,i=1,c=2,r=2"), "    #|    #|| 0,2"},
		{"scrolls to fit", "^[4Ha" + red + apc("a=p,i=1,c=2,r=2"), "||a##| ## 3,3"},
		{"does not scroll with C=1", "^[4H" + redBox, "|||## 0,3"},
		{"what hung below scrolls in", "^[4H" + redBox + "\n", "||##|## 0,3"},
		{"text does not erase it", redBox + "abc^[2H^[K^[H^[X", "##c|##|| 0,0"},
		{"text comes back", redBox + "abc" + apc("a=d"), "abc||| 3,0"},
		{"under text", red + apc("a=p,i=1,c=3,r=1,z=-1,C=1") + " a", "#a#||| 2,0"},
		{"under backgrounds", red + apc("a=p,i=1,c=3,r=1,z=-1073741825,C=1") + "^[C^[44m ", "# #||| 2,0"},
		{"text shows through", "a\r" + transparent, "a#||| 0,0"},
		{"splits a wide glyph", "世界^[2G" + redBox, " ##| ##|| 1,0"},
		{"moves by its ID", redBox + "^[3;3H" + apc("a=p,i=1,p=1,c=1,r=1,C=1"), "||  #| 2,2"},
		{"without an ID it is another", redBox + "^[3;3H" + apc("a=p,i=1,c=1,r=1,C=1"), "##|##|  #| 2,2"},
		{"goes when its image is replaced", redBox + red, gone},
		{"outlasts a query", redBox + apc("a=q,i=1,f=24,s=1,v=1;AAAA"), stays},
		{"scrolls up", redBox + "^[S", "##||| 0,0"},
		{"scrolls down", redBox + "^M", "|##|##| 0,0"},
		{"is cut by a margin", "^[2;3r^[2H" + redBox + "^[S^[T", "||##| 0,1"},
		{"stays across a margin", redBox + "^[2;4r^[S", stays},
		{"stays for inserted lines", redBox + "^[L", stays},
		{"goes with the screen", redBox + "^[2J", gone},
		{"goes with a reset", redBox + "^c", gone},
		{"belongs to its screen", redBox + "^[?1049h" + apc("a=p,i=1"), gone},
		{"comes back with its screen", redBox + "^[?1049h" + apc("a=d,d=I,i=1") + "^[?1049l", stays},
		{"waits for an update to end", redBox + "^[?2026h" + apc("a=d,d=A"), stays},
		{"waits for its last chunk", apc("a=T,f=24,s=2,v=1,m=1;/wAA"), gone},
		{"is placed at its last chunk", apc("a=T,f=24,s=2,v=1,m=1", "m=1;/wAA") + "a" + apc("m=0;/wAA"), "a#||| 2,0"},

		{"delete by ID", redBox + apc("a=d,d=i,i=1"), gone},
		{"delete another placement", redBox + apc("a=d,d=i,i=1,p=2"), stays},
		{"delete by number", apc("a=T,I=7,f=24,s=1,v=1,C=1;/wAA", "a=d,d=n,I=7"), gone},
		{"delete a range", redBox + apc("a=d,d=r,x=1,y=3"), gone},
		{"delete at the cursor", redBox + apc("a=d,d=c"), gone},
		{"delete at a cell", redBox + apc("a=d,d=p,x=2,y=2"), gone},
		{"delete at a cell and z", redBox + apc("a=d,d=q,x=2,y=2"), gone},
		{"delete a column", redBox + apc("a=d,d=x,x=2"), gone},
		{"delete a row", redBox + apc("a=d,d=y,y=2"), gone},
		{"delete by z", redBox + apc("a=d,d=z"), gone},
		{"deletes that miss", redBox + apc("a=d,d=r,x=2,y=3", "a=d,d=p,x=3,y=2", "a=d,d=q,x=1,y=1,z=1", "a=d,d=x,x=3", "a=d,d=y,y=3", "a=d,d=z,z=1", "a=d,d=f,i=1"), stays},
		{"a small letter keeps the image", redBox + apc("a=d,d=a", "a=p,i=1,C=1"), "#||| 0,0"},
		{"a capital frees it", redBox + apc("a=d,d=A", "a=p,i=1,C=1"), gone},

		{"placeholders", virtual + holder(0, 0) + holder(0, 1) + "\r\n" + holder(1) + holder(), "##|##|| 2,1"},
		{"placeholders are text", virtual + holder(0) + holder() + "\ra", "a#||| 1,0"},
		{"placeholders past the box", virtual + holder(0) + holder() + holder() + "a", "## a||| 4,0"},
		{"placeholders before the image", "^[31m" + holder() + virtual, "#||| 1,0"},
		{"a virtual placement outlasts erasure", virtual + apc("a=d,d=A") + "^[2J" + holder(), "#||| 1,0"},
		{"a placeholder without its image", virtual + holder() + apc("a=d,d=i,i=1"), holder() + "||| 1,0"},
		{"the top byte of an ID", apc("a=T,U=1,i=33554474,f=24,s=1,v=1,c=2;/wAA") + "^[38;2;0;0;42m" + holder(0, 0, 2) + holder(), "##||| 2,0"},
	} {
		term := play(5, 4, tt.output)
		if got := sketch(term.Frame()); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
		if got := sketch(reopened(t, term).Frame()); got != tt.want {
			t.Errorf("%s: the saved state gives %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestEveryDiacriticNamesItsTile(t *testing.T) {
	const side = len(kitty.Diacritics)
	pixels := make([]byte, 3*side)
	for i := range side {
		pixels[3*i], pixels[3*i+1] = byte(i), byte(i>>8)
	}
	for _, options := range [][]vt.Option{{vt.CellSize(1, 1)}, {vt.CellSize(1, 1), vt.CodePointWidths()}} {
		term := vt.New(4, 1, options...)
		term.Write(kitty.Command{Action: 'T', ID: 1, Virtual: 1, Format: kitty.RGB, Width: uint32(side), Height: 1}.Append(nil, pixels))
		for i := range side {
			term.WriteString("\r\x1b[31m" + holder(0, i))
			region, ok := term.Sixels().At(0, 0)
			if !ok || region.Width != 1 || region.Pixels().NRGBAAt(0, 0) != (color.NRGBA{byte(i), byte(i >> 8), 0, 0xff}) {
				t.Fatalf("column %d shows as %v", i, region)
			}
		}
	}
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	w.Close()
	return out.Bytes()
}

func encodedPNG(img image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.Bytes()
}

func TestKittyPixels(t *testing.T) {
	const width, height = 50, 40
	want := image.NewNRGBA(image.Rect(0, 0, width, height))
	var rgb []byte
	for i := range width * height {
		rgb = append(rgb, byte(i), byte(i*i>>3), byte(i>>4))
		copy(want.Pix[4*i:], append(rgb[3*i:len(rgb):len(rgb)], 0xff))
	}
	for format, data := range map[uint32][]byte{kitty.RGB: rgb, kitty.RGBA: want.Pix, kitty.PNG: encodedPNG(want)} {
		for compression, data := range map[byte][]byte{0: data, 'z': deflated(data)} {
			term := vt.New(20, 5)
			term.Write(kitty.Command{Action: 'T', ID: 1, Format: format, Compression: compression, Width: width, Height: height}.Append(nil, data))
			term.WriteString("\x1b[4H\x1b_Ga=p,i=1,x=10,y=5,w=99,h=7,X=3,Y=2\x1b\\")
			for _, term := range []*vt.Terminal{term, reopened(t, term)} {
				regions := term.Sixels().Regions()
				if got := fmt.Sprint(regions); got != "[5x2 at col 0, row 0 (50x40 pixels) 5x1 at col 0, row 3 (43x9 pixels)]" {
					t.Fatalf("format %d, compression %q: got %s", format, compression, got)
				}
				crop := regions[1].Pixels()
				if !bytes.Equal(regions[0].Pixels().Pix, want.Pix) || crop.At(3, 2) != want.At(10, 5) || crop.At(42, 8) != want.At(49, 11) || crop.NRGBAAt(2, 2).A != 0 {
					t.Errorf("format %d, compression %q: wrong pixels", format, compression)
				}
			}
		}
	}
}

func TestKittyStacking(t *testing.T) {
	const blue, nothing = "a=T,i=2,f=24,s=1,v=1,c=2,r=2,C=1%s;AAD/", "a=T,i=2,s=1,v=1,c=2,r=2,C=1%s;AAAAAA"
	for _, tt := range []struct {
		command string
		wantRed uint8
	}{{fmt.Sprintf(blue, ""), 0}, {fmt.Sprintf(blue, ",z=-1"), 0xff}, {fmt.Sprintf(nothing, ",z=1"), 0xff}} {
		regions := play(5, 4, apc(tt.command)+redBox).Sixels().Regions()
		if len(regions) != 1 || regions[0].Pixels().NRGBAAt(5, 5).R != tt.wantRed {
			t.Errorf("%s: got %v, or the wrong image on top", tt.command, regions)
		}
	}
}

func TestVirtualPlacementKeepsProportions(t *testing.T) {
	term := play(5, 4, virtual+holder(0)+holder()+"\r\n"+holder(1)+holder()+"a")
	region, _ := term.Sixels().At(0, 0)
	var column []uint8
	for _, y := range []int{9, 10, 29, 30} {
		column = append(column, region.Pixels().NRGBAAt(0, y).A)
	}
	if !bytes.Equal(column, []byte{0, 0xff, 0xff, 0}) || term.Transcript() != "\n  a" {
		t.Errorf("got the alphas %v and the transcript %q", column, term.Transcript())
	}
}

func TestKittyInScrollback(t *testing.T) {
	term := play(5, 4, redBox+"^[4H\n\n\n"+apc("a=d,d=A"))
	for _, term := range []*vt.Terminal{reopened(t, term), term} {
		if got := sketch(term.Scrollback()); !strings.HasPrefix(got, "##|##| ") || !term.Sixels().IsEmpty() {
			t.Errorf("the scrollback is %q", got)
		}
		term.Resize(5, 6)
		if got := sketch(term.Frame()); got != "##||||| 0,5" {
			t.Errorf("a taller screen is %q", got)
		}
	}
}

func TestKittyReplies(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tty-graphics-protocol")
	if err := os.WriteFile(file, []byte{1, 2, 3}, 0o600); err != nil {
		t.Fatal(err)
	}
	b64 := base64.StdEncoding.EncodeToString
	whole := encodedPNG(image.NewGray(image.Rect(0, 0, 2000, 2000)))
	for _, tt := range []struct{ output, want string }{
		{apc("i=31,s=1,v=1,a=q,t=d,f=24;AAAA", "a=p,i=31"), "i=31;OK i=31;ENOENT"},
		{apc("i=1,f=24,s=1,v=1;AAAA", "I=9,f=24,s=1,v=1;AAAA", "a=p,I=9,p=4"), "i=1;OK i=2,I=9;OK i=2,I=9,p=4;OK"},
		{apc("f=24,s=1,v=1;AAAA", "i=1,q=1,f=24,s=1,v=1;AAAA", "a=p,i=2,q=2", "a=d,d=i,i=1", "i=1,k=3", "i=-1", "i=4294967296"), ""},
		{apc("I=9,q=1,f=24,s=1,v=1;AAAA") + red + apc("a=p,I=9"), "i=1,I=9;OK"},
		{apc("a=p,i=2,q=1"), "i=2;ENOENT"},
		{apc("i=1,f=24,s=2,v=1,m=1;AAAA", "m=0;AAAA"), "i=1;OK"},
		{apc("i=1,I=2,f=24,s=1,v=1;AAAA"), "i=1,I=2;EINVAL"},
		{apc("i=1,f=24,s=2,v=1;AAAA"), "i=1;ENODATA"},
		{apc("i=1,f=24,s=1,v=1;" + strings.Repeat("A", 40)), "i=1;EFBIG"},
		{apc("i=1,f=24,s=1,v=1,o=z;AAAA", "i=2,f=7,s=1,v=1;AAAA", "i=3,a=q", "i=4,s=1,v=1;A!AA"), "i=1;EINVAL i=2;EINVAL i=3;EINVAL i=4;EINVAL"},
		{apc("i=1,s=4294967295,v=4294967295,m=1;AAAA"), "i=1;EINVAL"},
		{apc("i=1,s=1,v=1,o=z;" + b64(deflated(make([]byte, 1<<20)))), "i=1;EINVAL"},
		{apc("i=1,f=100;AAAA", "i=2,f=100;"+b64(whole[:99]), "i=3,f=100;"+b64(whole)), "i=1;EBADPNG i=2;EBADPNG i=3;OK"},
		{apc("i=1,f=100,o=z;" + b64(deflated(whole))), "i=1;EBADPNG"},
		{apc("i=1,a=T,t=f,f=24,s=1,v=1;"+b64([]byte(file)), "i=2,a=T,t=t,f=24,s=1,v=1;"+b64([]byte(file)), "i=3,t=s;L2E="), "i=1;EBADF i=2;EBADF i=3;EBADF"},
		{red + apc("a=f,i=1", "a=p,i=1,P=1", "a=p,i=1,r=9999"), "i=1;ENOTSUP i=1;ENOTSUP i=1;EINVAL"},
	} {
		var got []string
		for reply := range strings.SplitSeq(string(play(5, 4, tt.output, vt.KittyGraphics()).TakeReplies()), "\x1b\\") {
			code, _, _ := strings.Cut(strings.TrimPrefix(reply, "\x1b_G"), ":")
			got = append(got, code)
		}
		if got := strings.TrimSpace(strings.Join(got, " ")); got != tt.want {
			t.Errorf("%.80q: got %q, want %q", tt.output, got, tt.want)
		}
		if replies := play(5, 4, tt.output).TakeReplies(); len(replies) > 0 {
			t.Errorf("%.80q: by default, got %q", tt.output, replies)
		}
	}
	if _, err := os.Stat(file); err != nil {
		t.Errorf("the temporary file was taken: %v", err)
	}
}

func TestKittyFreesUnplacedImagesFirst(t *testing.T) {
	var output strings.Builder
	for id := 2; id <= 4097; id++ {
		output.WriteString(apc(fmt.Sprintf("i=%d,q=2,f=24,s=1,v=1;AAAA", id)))
	}
	term := play(5, 4, redBox+output.String()+apc("a=p,i=2,q=1", "a=p,i=3,q=1"), vt.KittyGraphics())
	if got := string(term.TakeReplies()); strings.Count(got, "ENOENT") != 1 || !strings.Contains(got, "i=2;ENOENT") || term.Sixels().Coverage() < 4 {
		t.Errorf("got %q and %v", got, term.Sixels().Regions())
	}
}

func TestKittyMemoryFollowsWhatShows(t *testing.T) {
	large := kitty.Command{ID: 2, Compression: 'z', Width: 2048, Height: 2048}.Append(nil, deflated(make([]byte, 4<<22)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	term := play(20, 5, string(large)+red+apc("a=p,i=1,c=8192,r=8192,C=1"))
	size := term.Sixels().Regions()[0].Pixels().Rect.Size()
	term.State()
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 2<<20 || size != image.Pt(200, 100) {
		t.Errorf("%d bytes went into %v pixels", spent, size)
	}
}

func FuzzKitty(f *testing.F) {
	f.Add(redBox + "^[2;3r^[S" + apc("a=p,i=1,x=0,w=1,X=3,c=9,z=-1", "a=d,d=P,x=1,y=1"))
	f.Add(virtual + holder(1, 1, 0) + holder() + "^[?2026h" + apc("I=1,s=1,v=1,m=1;AA"))
	f.Add(apc("a=T,f=100,r=2;" + base64.StdEncoding.EncodeToString(encodedPNG(image.NewGray(image.Rect(0, 0, 3, 2))))))
	f.Add(apc("a=T,o=z,f=24,s=2,v=1;" + base64.StdEncoding.EncodeToString(deflated(make([]byte, 6)))))
	f.Fuzz(func(t *testing.T, output string) {
		term := play(5, 4, output, vt.KittyGraphics(), vt.Scrollback(3))
		loaded := reopened(t, term)
		if err := vt.Compare(loaded, term); err != nil {
			t.Fatal(err)
		}
		if loaded.Sixels().DiffersFrom(term.Sixels()) {
			t.Fatalf("%v loads as %v", term.Sixels().Regions(), loaded.Sixels().Regions())
		}
	})
}
