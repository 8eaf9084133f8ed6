// Package tui is what a flipbook app imports.
package tui
