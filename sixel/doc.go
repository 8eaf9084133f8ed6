// Package sixel encodes and decodes Sixel images, the DEC format in which
// terminals receive pictures.
//
// [Encode], [Decode] and [DecodeConfig] are shaped like their namesakes in
// image/jpeg. They use integer arithmetic only, so their results are the same
// on every CPU, and they are safe for concurrent use. Importing the package
// registers the format with [image.Decode].
//
// A [Capture] holds the images on a screen, for queries, assertions and waits.
package sixel
