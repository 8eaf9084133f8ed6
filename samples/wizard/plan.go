package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/flipbook/flipbook/tui"
)

// A plan is what the wizard finds out.
type plan struct {
	Name     string `json:"name"`
	Folder   string `json:"folder"`
	Notes    string `json:"notes,omitempty"`
	Schedule string `json:"schedule"`
	Keep     int    `json:"keep"`
	Format   string `json:"format"`
	Verify   bool   `json:"verify"`
}

func parseKeep(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > 999 {
		return 0, errors.New("a number from 1 to 999")
	}
	return n, nil
}

// usage is the message for what a folder holds.
type usage struct {
	files int
	bytes int64
}

func (u usage) String() string {
	if u.files == 1 {
		return fmt.Sprintf("1 file, %.1f MB", float64(u.bytes)/1e6)
	}
	return fmt.Sprintf("%d files, %.1f MB", u.files, float64(u.bytes)/1e6)
}

const scanKey = "scan"

func scan(files fs.FS, folder string) tui.Cmd {
	return tui.Task(scanKey, func(ctx context.Context) (usage, error) {
		var total usage
		if !fs.ValidPath(folder) {
			return total, errors.New("give a folder under the current one")
		}
		err := fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if name == folder && !entry.IsDir() {
				return errors.New("not a folder")
			}
			if entry.Type().IsRegular() {
				info, err := entry.Info()
				if err != nil {
					return err
				}
				total = usage{total.files + 1, total.bytes + info.Size()}
			}
			return ctx.Err()
		})
		return total, err
	})
}
