// Package atomicfile writes a file so that a failure leaves it as it was.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write is [os.WriteFile], except that path ends up with all of data or is left as it was, and that
// perm applies to an existing file too.
func Write(path string, data []byte, perm fs.FileMode) error {
	f, err := Create(path, perm)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// A File is the future contents of a path, kept beside it until Commit.
type File struct {
	file   *os.File
	path   string // as the caller gave it
	target string // where its links lead; empty if file is the path itself
}

// Create begins a replacement for the file at path, or for the one that it links to. A device or a
// pipe has nothing to lose, and is written directly. The caller must Commit or Discard.
func Create(path string, perm fs.FileMode) (*File, error) {
	// Opening also refuses a folder and a read-only file, which a rename might not.
	switch old, err := os.OpenFile(path, os.O_WRONLY, 0); {
	case err == nil:
		if info, err := old.Stat(); err == nil && !info.Mode().IsRegular() {
			return &File{file: old, path: path}, nil
		}
		_ = old.Close()
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	f := &File{path: path, target: followLinks(path)}
	dir, _ := filepath.Split(f.target)
	var err error
	if f.file, err = os.OpenFile(dir+".flipbook-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err != nil {
		return nil, f.named(err)
	}
	return f, nil
}

// followLinks differs from [filepath.EvalSymlinks] in that the last link may lead to no file yet.
// It cleans no path, since .. after a linked folder is for the system to resolve.
func followLinks(path string) string {
	const maxLinks = 255
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next
		}
		path = next
	}
	return path
}

// named puts the caller's path in err, in place of the temporary one.
func (f *File) named(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = f.path
	}
	return err
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.named(err)
}

// Commit puts what was written in place.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.file.Close(); err != nil || f.target == "" {
		return f.named(err)
	}
	return os.Rename(f.file.Name(), f.target)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}
