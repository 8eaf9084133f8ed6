// Package widget has the parts that an app is built from: fields, lists, tables, charts and dialogs.
//
// A widget is a struct, made with a literal. Its exported fields say what it is, and the app may
// change them in Update; its methods give and set its state. Adding one to a screen takes a field
// in the model, a place in the view and a name in the call to tui.Route. Its ID must be unique in
// the app, and is how the focus, the mouse and tests find it.
//
// What the user does comes to Update as a message that carries the widget's ID, such as [Pressed].
// Changing a widget from code sends none.
//
// Everything here is written on the public API of package tui.
package widget
