package golden

import (
	"flag"
	"slices"
)

// goldieUpdate follows GOLDIE_UPDATE.
var goldieUpdate = flag.Lookup("update")

// init withdraws goldie's flags, or a test package that defined one of the same name would panic.
// A FlagSet cannot forget a flag, so it starts again with the rest.
func init() {
	old := *flag.CommandLine
	*flag.CommandLine = *flag.NewFlagSet(old.Name(), old.ErrorHandling())
	flag.CommandLine.Usage = old.Usage
	old.VisitAll(func(f *flag.Flag) {
		if !slices.Contains([]string{"update", "clean", "template"}, f.Name) {
			flag.Var(f.Value, f.Name, f.Usage)
		}
	})
}

// updateFlagSet reports whether the tests' own -update is set, or goldie has been told to write.
func updateFlagSet() bool {
	return slices.ContainsFunc([]*flag.Flag{flag.Lookup("update"), goldieUpdate}, func(f *flag.Flag) bool {
		return f != nil && f.Value.String() == "true"
	})
}
