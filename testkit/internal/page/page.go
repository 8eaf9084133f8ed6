// Package page collects what a test has to show, and writes it as HTML.
package page

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/tui/cell"
)

// The environment variables that ask for every test's page, and that say where pages go.
const (
	requestEnv = "FLIPBOOK_REPORT"
	dirEnv     = "FLIPBOOK_REPORT_DIR"
)

// maxSteps is how many of a film's latest steps are kept.
const maxSteps = 200

// A Page is one test's report. It is safe for concurrent use.
type Page struct {
	name string
	dir  string // as the environment had it during the test

	mu        sync.Mutex
	exhibits  []Exhibit
	films     []*Film
	announced bool // a failure message has given the path
}

// An Exhibit is a frame, and how it fared against a golden.
type Exhibit struct {
	Title    string
	Frame    cell.Frame
	Problem  string               // empty if there is none
	Mismatch *goldenfile.Mismatch // nil unless that is the problem
}

var (
	pages sync.Map // of running tests, by name

	// packageDir tells apart tests of the same name, and is where a relative folder starts.
	packageDir, _ = os.Getwd()
)

// Requested reports whether pages are wanted for tests that pass.
func Requested() bool {
	on, _ := strconv.ParseBool(strings.TrimSpace(os.Getenv(requestEnv)))
	return on
}

// Of returns t's page, which is written when t ends, if it has failed or pages are requested.
func Of(t testing.TB) *Page {
	t.Helper()
	stored, existed := pages.LoadOrStore(t.Name(), &Page{name: t.Name(), dir: os.Getenv(dirEnv)})
	p, requested := stored.(*Page), Requested()
	if !existed {
		t.Cleanup(func() {
			t.Helper()
			pages.Delete(p.name)
			p.mu.Lock()
			defer p.mu.Unlock()
			if !t.Failed() && !requested && !p.announced {
				return
			}
			if path, err := p.write(); err != nil {
				t.Logf("the report was not written: %v", err)
			} else if !p.announced {
				t.Logf("report: %s", path)
			}
		})
	}
	return p
}

// Add puts an exhibit on the page.
func (p *Page) Add(e Exhibit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.exhibits = append(p.exhibits, e)
}

// Announce returns the line with which a failure message points to the page.
func (p *Page) Announce() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.announced = true
	path, err := p.path()
	if err != nil {
		return fmt.Sprintf("There is no report: %v", err)
	}
	return "Report: " + path
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// path is the same in every run, so that a browser has only to reload.
func (p *Page) path() (string, error) {
	dir := p.dir
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("%w; set %s", err, dirEnv)
		}
		dir = filepath.Join(cache, "flipbook", "reports")
	} else if !filepath.IsAbs(dir) {
		dir = filepath.Join(packageDir, dir)
	}
	name := unsafeInName.ReplaceAllString(filepath.Base(packageDir)+"-"+p.name, "-")
	digest := sha256.Sum256([]byte(packageDir + "\x00" + p.name))
	return filepath.Join(dir, fmt.Sprintf("%.100s-%x.html", name, digest[:4])), nil
}

func (p *Page) write() (string, error) {
	path, err := p.path()
	if err != nil {
		return "", err
	}
	html, err := p.render()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, html, 0o600)
}

// A Film is the latest steps of one driver.
type Film struct {
	page    *Page
	steps   []step
	dropped int
}

type step struct {
	frame   cell.Frame
	caption func() string // a test that passes never pays for it
}

// NewFilm adds an empty film to the page.
func (p *Page) NewFilm() *Film {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.films = append(p.films, &Film{page: p})
	return p.films[len(p.films)-1]
}

// Add adds a step.
func (f *Film) Add(frame cell.Frame, caption func() string) {
	f.page.mu.Lock()
	defer f.page.mu.Unlock()
	if len(f.steps) == maxSteps {
		f.steps, f.dropped = slices.Delete(f.steps, 0, 1), f.dropped+1
	}
	f.steps = append(f.steps, step{frame, caption})
}
