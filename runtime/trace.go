package runtime

import (
	"cmp"
	"fmt"
	"os"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/engine"
	"github.com/flipbook/flipbook/internal/trace"
)

// Trace records the run's input, sizes, times and the order in which its work finished, for
// testkit.Replay. An empty path records nothing, so it can come straight from a flag.
//
// The file is new, and only its owner can read it. If it exists, Run fails at once with an error
// that wraps os.ErrExist, so a restart never replaces the trace of a crash. If it cannot be written
// later, the app goes on and Run returns that error at the end. What is typed into a masked field
// is left out. As under the test driver, the app's clock stands still during each Update.
func Trace(path string) Option { return func(c *config) { c.tracer = tracer{path: path} } }

// A tracer makes a session's trace. The zero tracer makes none.
type tracer struct {
	path     string
	file     *os.File
	recorder *trace.Recorder
}

func (t *tracer) open() (err error) {
	if t.path != "" {
		if t.file, err = capture.Create(t.path, false); err != nil {
			return fmt.Errorf("flipbook: starting the trace: %w", err)
		}
	}
	return nil
}

func (t *tracer) newEngine(config engine.Config) (e *engine.Engine) {
	if t.file == nil {
		return engine.New(config)
	}
	e, t.recorder = trace.Record(t.file, config)
	return e
}

func (t *tracer) close() error {
	if t.file == nil {
		return nil
	}
	if err := cmp.Or(t.recorder.Err(), t.file.Close()); err != nil {
		return fmt.Errorf("flipbook: writing the trace: %w", err)
	}
	return nil
}
