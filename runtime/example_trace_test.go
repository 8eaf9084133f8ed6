package runtime_test

import (
	"context"
	"log"
	"os"

	"github.com/flipbook/flipbook/runtime"
)

func ExampleTrace() {
	app := journal{}
	_, err := runtime.Run(context.Background(), app, runtime.Trace(os.Getenv("MYAPP_TRACE")))
	if err != nil {
		log.Fatal(err)
	}
}
