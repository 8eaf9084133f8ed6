package testkit

import "github.com/flipbook/flipbook/sixel"

// Sixels returns the images on the screen, one for each Image node that shows, as a snapshot.
func (d *driver) Sixels() sixel.Capture { return sixel.CaptureFrame(d.Frame()) }
