package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/flipbook/flipbook/internal/atomicfile"
)

// private is the mode of what we write, since a screen may show secrets.
const private = 0o600

// An output is the file that the flags -o and --force name.
type output struct {
	path  string
	force bool
}

func outputFlags(flags *flag.FlagSet, usage string) *output {
	o := &output{}
	flags.StringVar(&o.path, "o", "", usage)
	flags.BoolVar(&o.force, "force", false, "replace the file if it exists")
	return o
}

// exists reports whether writing would replace a file. A device, such as /dev/stdout, has nothing to lose.
func (o *output) exists() bool {
	info, err := os.Stat(o.path)
	return err == nil && info.Mode().IsRegular()
}

// check refuses an existing file.
func (o *output) check() error {
	if o.exists() && !o.force {
		return fmt.Errorf("%s exists: choose another name, or add --force to overwrite it", o.path)
	}
	return nil
}

// write writes the whole file, or leaves the path as it was.
func (o *output) write(data []byte) error {
	if err := o.check(); err != nil {
		return err
	}
	return atomicfile.Write(o.path, data, private)
}

// A stream is output that comes bit by bit. The caller must Commit or Discard.
type stream interface {
	io.Writer
	Commit() error
	Discard()
}

// stream writes a new file in place, so that a crash leaves what there is of it. An old one stays
// until Commit.
func (o *output) stream() (stream, error) {
	file, err := os.OpenFile(o.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	switch {
	case err == nil:
		return newFile{file}, nil
	case !errors.Is(err, fs.ErrExist):
		return nil, err
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	return atomicfile.Create(o.path, private)
}

// A newFile replaces nothing, so any part of it is worth keeping.
type newFile struct{ *os.File }

func (f newFile) Commit() error { return f.Close() }

func (f newFile) Discard() {
	if info, err := f.Stat(); err == nil && info.Size() == 0 {
		_ = os.Remove(f.Name())
	}
	_ = f.Close()
}
