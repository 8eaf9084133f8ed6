// Package tui is what a flipbook app imports: the [App] interface, commands and
// subscriptions, input messages, and the nodes that views are made of.
//
// An app is a model with three methods. Update turns a message into the next model and
// a [Cmd], which describes an effect as data. View returns a tree of [Node] values, which
// is measured and drawn into cells. Package runtime runs an app in a terminal, and
// package testkit runs it in a test, on the same message loop.
//
// Every position is 0-based, column then row.
package tui
