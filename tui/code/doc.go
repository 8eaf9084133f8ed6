// Package code shows source code and unified diffs, highlighted in the theme's colours. A [Block] is
// a plain node, and a [View] a widget that scrolls and searches.
//
// The lexers are chroma's, which add about 3 MB to a program that imports this package.
package code
