package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

var now = time.Date(2026, time.March, 12, 15, 30, 0, 0, time.UTC)

// fake is a repository of so many commits, the same on every machine.
type fake int

var subjects = []string{
	"Retry a forecast that timed out", "Show the tide beside the wind", "Cache stations for an hour", "Draw the week as a chart",
	"Read units from the config", "Fix sunrise after a clock change", "Add a picture to the README", "Round gusts to whole knots",
	"Search stations by name", "Warn of gales in red", "Split the client from the parser", "Test the parser on a leap day",
	"Keep the last forecast offline", "Name the winds by their quarter", "Parse the station list", "Print a first forecast",
}

func hashOf(i int) string { return fmt.Sprintf("%.20x", sha256.Sum256(fmt.Append(nil, i))) }

func (f fake) head(context.Context) (head, error) {
	if f == 0 {
		return head{branch: "main"}, nil
	}
	return head{hashOf(0), "main"}, nil
}

func (f fake) log(_ context.Context, _ string, skip, count int) (commits []commit, _ error) {
	for i := skip; i < min(skip+count, int(f)); i++ {
		c := commit{hash: hashOf(i), author: "Maintainer", subject: fmt.Sprint("Change ", i), time: now.Add(-time.Duration(25+i*i%5000*170) * time.Minute)}
		if i < len(subjects) {
			c.subject = subjects[i]
		}
		if i == 0 {
			c.refs, c.body = "HEAD -> main, tag: v1.4.0", "The service drops requests at the top of each hour."
		}
		commits = append(commits, c)
	}
	return commits, nil
}

func (fake) changes(context.Context, string) ([]change, error) {
	return []change{{[]string{"forecast/client.go"}, 8, 3}, {[]string{"README.md"}, 1, 1}, {[]string{"docs/chart.png"}, 0, 0}}, nil
}

const clientDiff = `diff --git a/forecast/client.go b/forecast/client.go
--- a/forecast/client.go
+++ b/forecast/client.go
@@ -21,7 +21,12 @@ type Client struct {
-// Get asks once for a station's forecast.
+// Get asks three times for a station's forecast.
 func (c *Client) Get(id string) (*Week, error) {
-	week, err := c.fetch(id, 30*time.Second)
+	week, err := c.fetch(id, 5*time.Second)
+	for try := 1; try < 3 && timedOut(err); try++ {
+		// Wait longer each time.
+		time.Sleep(time.Second << try)
+		week, err = c.fetch(id, 5*time.Second)
+	}
 	if err != nil {
-		return nil, err
+		return nil, fmt.Errorf("%s: %w", id, err)
 	}
 	return week, nil
`

const readmeDiff = `diff --git a/README.md b/README.md
--- a/README.md
+++ b/README.md
@@ -3 +3 @@
-Wind and tides.
+Wind, tides and daylight.
`

func (fake) diff(_ context.Context, hash string, paths ...string) (string, error) {
	switch {
	case hash == hashOf(2):
		return "", errors.New("too large to show")
	case slices.Contains(paths, "README.md"):
		return readmeDiff, nil
	}
	return clientDiff + readmeDiff, nil
}

var contents = map[string]string{
	"README.md": "# Harbour\n\nWind, **tides** and daylight.\n\n![The week](docs/chart.png)\n\n![A badge](https://example.com/badge.png)\n\n" +
		"| Flag | Effect |\n|---|---|\n| `-knots` | wind in knots |\n\n```sh\nharbour -knots \"North Pier\"\n```\n",
	"docs/chart.png":     chart(),
	"forecast/client.go": "package forecast\n\nconst tries = 3\n",
	"stations.db":        "\x00\x01\x02",
	"two\nlines\x1b[31m": "",
}

func chart() string {
	img := image.NewPaletted(image.Rect(0, 0, 140, 60), color.Palette{color.RGBA{40, 36, 60, 255}, color.RGBA{80, 200, 190, 255}})
	for i := range img.Pix {
		if x, y := i%140, i/140; x%20 < 16 && y > x/20*17%45 {
			img.Pix[i] = 1
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a Buffer takes all
	return file.String()
}

func (fake) files(context.Context, string) (files []file, _ error) {
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if folder := path.Dir(name); folder != "." {
			files = append(files, file{"tree", "", folder})
		}
		files = append(files, file{"blob", ":" + name, name})
	}
	return files, nil
}

func (fake) read(_ context.Context, object string) (string, error) {
	_, name, _ := strings.Cut(object, ":")
	return contents[name], nil
}
