package bubble

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
)

// A connection that is kept alive never lets a bubble settle, and is fatal to whoever takes it next.
func init() {
	if transport, ok := http.DefaultTransport.(*http.Transport); ok {
		transport.DisableKeepAlives = true
	}
}

// prepareProcess has the standard library make the channels that it makes on first use. One that a
// bubble had made would be fatal to use anywhere else.
var prepareProcess = sync.OnceFunc(func() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	signal.Stop(signals)

	offline := net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }}
	_, _ = offline.LookupHost(context.Background(), "localhost")
	_, _ = net.LookupPort("tcp", "http") // for the system's resolver
})
