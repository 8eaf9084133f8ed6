package runtime_test

import (
	"context"
	"log"
	"os"

	"github.com/flipbook/flipbook/runtime"
)

func ExampleWithTrace() {
	app := journal{}
	_, err := runtime.Run(context.Background(), app, runtime.WithTrace(os.Getenv("MYAPP_TRACE")))
	if err != nil {
		log.Fatal(err)
	}
}
