package main

import (
	"encoding/json"
	"io"
	"strconv"

	"github.com/flipbook/flipbook/sixel"
	"github.com/flipbook/flipbook/tui/cell"
)

// jsonVersion rises only when a key is removed or changes its meaning.
const jsonVersion = 1

type jsonScreen struct {
	Version int          `json:"version"`
	Width   int          `json:"width"`
	Height  int          `json:"height"`
	Title   string       `json:"title,omitempty"`
	Cursor  jsonCursor   `json:"cursor"`
	Images  []jsonImage  `json:"images,omitempty"`
	Cells   [][]jsonCell `json:"cells"`
}

type jsonCursor struct {
	Col     int    `json:"col"`
	Row     int    `json:"row"`
	Visible bool   `json:"visible"`
	Shape   string `json:"shape"`
}

type jsonImage struct {
	Col         int `json:"col"`
	Row         int `json:"row"`
	Width       int `json:"width"`
	Height      int `json:"height"`
	PixelWidth  int `json:"pixelWidth"`
	PixelHeight int `json:"pixelHeight"`
}

type jsonCell struct {
	Text           string   `json:"text"`
	Fg             string   `json:"fg,omitempty"`
	Bg             string   `json:"bg,omitempty"`
	UnderlineColor string   `json:"underlineColor,omitempty"`
	Attrs          []string `json:"attrs,omitempty"`
	Link           string   `json:"link,omitempty"`
	Image          bool     `json:"image,omitempty"`
}

func writeJSON(w io.Writer, frame cell.Frame) error {
	cursor := frame.Cursor()
	screen := jsonScreen{
		Version: jsonVersion, Width: frame.Width(), Height: frame.Height(), Title: frame.Title(),
		Cursor: jsonCursor{cursor.Col, cursor.Row, cursor.Visible, cursor.Shape.String()},
	}
	for _, r := range sixel.CaptureFrame(frame).Regions() {
		screen.Images = append(screen.Images, jsonImage{r.Col, r.Row, r.Width, r.Height, r.PixelWidth, r.PixelHeight})
	}
	for row := range frame.Height() {
		screen.Cells = append(screen.Cells, jsonRow(frame, row))
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(screen)
}

func jsonRow(frame cell.Frame, row int) []jsonCell {
	end := frame.Width()
	for end > 0 && frame.Cell(end-1, row) == (cell.Cell{Text: " ", Width: 1}) {
		end--
	}
	cells := make([]jsonCell, end)
	for col := range cells {
		c := frame.Cell(col, row)
		cells[col] = jsonCell{
			Text: c.Text, Fg: jsonColor(c.Style.Fg), Bg: jsonColor(c.Style.Bg), UnderlineColor: jsonColor(c.Style.UnderlineColor),
			Attrs: c.Style.Attrs(), Link: c.Style.Link, Image: c.Image,
		}
	}
	return cells
}

func jsonColor(c cell.Color) string {
	if c == cell.Default {
		return ""
	}
	if index, ok := c.Index(); ok {
		return strconv.Itoa(int(index))
	}
	return c.String()
}
