package main

import (
	"strings"
	"testing"
)

func TestMediansAndRatios(t *testing.T) {
	var all results
	for _, ours := range []string{"1234", "9000", "1000"} {
		all.add("goos: linux\nBenchmarkLog/flipbook-2 \t 10\t " + ours + " ns/op\t 7.5 bytes\t 16 B/op\nBenchmarkLog/go-sixel-2 5 24680 ns/op\n" +
			"BenchmarkKey-2 3 500 echo-ns/op 1000 flipbook-ns/op\nPASS\n")
	}
	var out strings.Builder
	if err := all.write(&out); err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(out.String())[5:], " ")
	if want := "Log flipbook 1.23µs 7.5 bytes Log go-sixel 24.7µs 20.00× Key echo 500ns 0.50× Key flipbook 1µs"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
