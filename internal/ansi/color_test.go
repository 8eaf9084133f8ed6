package ansi

import "testing"

func TestParseColor(t *testing.T) {
	for spec, want := range map[string]string{
		"rgb:f/80/1234": "rgb:ffff/8080/1212",
		"rgba:1/2/3/4":  "rgb:1111/2222/3333",
		"#f80":          "rgb:f0f0/8080/0000",
		"#123456789abc": "rgb:1212/5656/9a9a",
		"rgb:1/2":       "",
		"rgb:00001/2/3": "",
		"#":             "",
		"#1234":         "",
		"red":           "",
	} {
		if c, ok := ParseColor(spec); ok != (want != "") || ok && FormatColor(c) != want {
			t.Errorf("%q: got %s, %v; want %q", spec, FormatColor(c), ok, want)
		}
	}
}
