package main

import (
	"context"
	"image"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/imagefile"
	"github.com/flipbook/flipbook/tui/markdown"
)

// These are the results of tasks.
type (
	page struct {
		commits []commit // all so far
		more    bool
	}
	details struct {
		commit
		changes []change // the first is their sum
	}
	patch    struct{ title, text, note string }
	snapshot struct {
		hash    string
		folders map[string][]file
	}
	preview struct {
		file
		source, note string
		document     tui.Node
		picture      image.Image
	}
)

// loadPage adds count commits to those that are loaded.
func loadPage(repo repository, hash string, loaded []commit, count int) tui.Cmd {
	return tui.Task("page", func(ctx context.Context) (page, error) {
		commits, err := repo.log(ctx, hash, len(loaded), count+1)
		return page{slices.Concat(loaded, commits[:min(count, len(commits))]), len(commits) > count}, err
	})
}

func loadDetails(repo repository, c commit) tui.Cmd {
	return tui.Task("details", func(ctx context.Context) (details, error) {
		changes, err := repo.changes(ctx, c.hash)
		var sum change
		for _, c := range changes {
			sum.added, sum.removed = sum.added+c.added, sum.removed+c.removed
		}
		return details{c, slices.Insert(changes, 0, sum)}, err
	})
}

func loadPatch(repo repository, hash string, c change) tui.Cmd {
	return tui.Batch(tui.After("slow", 150*time.Millisecond, patch{c.String(), "", "Loading…"}), tui.Task("patch", func(ctx context.Context) (patch, error) {
		text, err := repo.diff(ctx, hash, c.paths...)
		if err != nil {
			return patch{c.String(), "", err.Error()}, nil
		}
		return patch{c.String(), text, "No changes"}, nil
	}))
}

func loadSnapshot(repo repository, hash string) tui.Cmd {
	return tui.Task("snapshot", func(ctx context.Context) (snapshot, error) {
		files, err := repo.files(ctx, hash)
		s := snapshot{hash, map[string][]file{}}
		slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(b.kind, a.kind) }) // trees first
		for _, f := range files {
			folder, _ := path.Split(f.path)
			s.folders[folder] = append(s.folders[folder], f)
		}
		return s, err
	})
}

func loadPreview(repo repository, hash string, f file) tui.Cmd {
	return tui.Task("preview", func(ctx context.Context) (preview, error) {
		if f.kind != "blob" {
			return preview{file: f, note: map[string]string{"tree": "A folder", "commit": "A submodule at " + f.hash}[f.kind]}, nil
		}
		data, err := repo.read(ctx, f.hash)
		if err != nil {
			return preview{file: f, note: err.Error()}, nil
		}
		if picture, err := imagefile.Decode([]byte(data)); err == nil {
			return preview{file: f, picture: picture}, nil
		} else if strings.Contains(data, "\x00") {
			return preview{file: f, note: "A binary file of " + count(len(data), "byte")}, nil
		} else if ext := strings.ToLower(path.Ext(f.path)); ext != ".md" && ext != ".markdown" {
			return preview{file: f, source: data, note: "An empty file"}, nil
		}
		return preview{file: f, document: markdown.New(data).LoadImages(path.Dir(f.path), func(name string) image.Image {
			data, _ := repo.read(ctx, hash+":"+name) // without a picture, its description shows
			picture, _ := imagefile.Decode([]byte(data))
			return picture
		})}, nil
	})
}
