.PHONY: test test-windows race compat lint api check-api bench

# The tests keep little and allocate much, so collecting less often saves a fifth of their CPU time.
test:
	GOGC=400 go test ./...

# Needs Wine and mingw. The first line drives a console on a PTY, and the second runs every package's tests.
test-windows:
	.ci/wine go test -count 1 -tags wine -run Wine ./runtime
	.ci/wine env GOOS=windows GOARCH=amd64 go test -short -vet=off -exec wine ./...

race:
	go test -race ./...

# The kits against Bubbles, huh, tview and teatest: the oldest releases, the newest, and fewer runs for races.
compat:
	cd compat && go test ./... && go test -modfile newest.mod ./...
	cd compat && go test -modfile newest.mod -race ./tea1 ./tea2 ./tview -runs 8

# Needs golangci-lint; .ci/run has the pinned version.
lint:
	go vet -tags wine ./...
	GOOS=darwin go vet ./...
	GOOS=windows go vet ./... ./runtime/testdata/console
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
