package teakit_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/internal/failing"
	"github.com/flipbook/flipbook/testkit/teakit"
)

func fetch(url string) tea.Cmd {
	return func() tea.Msg {
		response, err := (&http.Client{Timeout: time.Minute}).Get(url)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
}

func TestServerChildProcessAndSignals(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "served") }))
	defer server.Close()
	for range 2 { // what the first bubble leaves behind must not harm the second
		d := teakit.New(t, newEcho, 20, 2)
		expectOf(t, d, do(fetch(strings.Replace(server.URL, "127.0.0.1", "localhost", 1))), "served")
		expectOf(t, d, do(func() tea.Msg {
			output, _ := exec.Command(os.Args[0], "-test.list=TestServerChild").Output()
			return strings.TrimSpace(string(output))
		}), t.Name())
		expectOf(t, d, do(func() tea.Msg {
			signals := make(chan os.Signal, 1)
			signal.Notify(signals, os.Interrupt)
			signal.Stop(signals)
			return "listened"
		}), "listened")
	}
}

func TestSilentServerIsNamed(t *testing.T) {
	release := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer server.Close()
	defer close(release)
	failing.With(t, func(t testing.TB) {
		teakit.New(t, newEcho, 20, 2, testkit.Patience(500*time.Millisecond)).Send(do(fetch(server.URL)))
	}, "the network", "start of the command", "fetch", "world_test.go:")
}

func TestTheTestsContextIsFromOutside(t *testing.T) {
	failing.With(t, func(t testing.TB) {
		teakit.New(t, newEcho, 20, 2, testkit.Patience(300*time.Millisecond)).Send(do(func() tea.Msg { return <-t.Context().Done() }))
	}, "made outside")
}
