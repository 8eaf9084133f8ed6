.PHONY: test race compat lint api check-api bench

test:
	go test ./...

race:
	go test -race ./...

# The kits against Bubbles, huh, tview and teatest: the oldest releases, the newest, and fewer runs for races.
compat:
	cd compat && go test ./... && go test -modfile newest.mod ./...
	cd compat && go test -modfile newest.mod -race ./tea1 ./tea2 ./tview -runs 8

# Needs golangci-lint; .ci/run has the pinned version.
lint:
	go vet ./...
	GOOS=darwin go vet ./...
	GOOS=windows go vet ./...
	golangci-lint run ./...
	cd bench && go vet ./... && golangci-lint run ./...
	cd compat && go vet ./... && golangci-lint run ./...

# Rewrites the listing of the exported API. Both targets fail if a public signature names an internal type.
api:
	go run ./internal/apilist -w api.txt

check-api:
	go run ./internal/apilist api.txt

bench:
	cd bench && go run ./cmd/compare $(ARGS)
