// Package testkit runs an app frame by frame, with no terminal, goroutines or sleeps.
package testkit
