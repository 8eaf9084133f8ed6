// Package runtime runs an app in a real terminal.
//
//	final, err := runtime.Run(context.Background(), app)
//
// [Run] draws on the controlling terminal, whatever the standard streams are, and gives it
// back as it found it however the app ends. With [Tty], one process can serve many
// terminals at once.
package runtime
