package main

import (
	"strings"
	"testing"
)

func TestParseCommand(t *testing.T) {
	for line, want := range map[string]string{
		"build -o out -overlay a.json ./x":          "|build|a.json|-o out ./x",
		"-C dir build --overlay=a.json":             "dir|build|a.json|",
		"build -C=dir -ldflags -overlay .":          "dir|build||-ldflags -overlay .",
		"run -race . -overlay a.json -C dir":        "|run||-race . -overlay a.json -C dir",
		"test ./x -run -overlay -overlay a.json -v": "|test|a.json|./x -run -overlay -v",
		"test ./x -args -overlay a.json":            "|test||./x -args -overlay a.json",
		"run -debug-trace f -overlay a.json .":      "|run|a.json|-debug-trace f .",
		"build -o":                                  "|build||-o",
	} {
		c := parseCommand(strings.Fields(line))
		if got := strings.Join([]string{c.dir, c.verb, c.flag("overlay", ""), strings.Join(c.rest, " ")}, "|"); got != want {
			t.Errorf("%s is read as %s, want %s", line, got, want)
		}
	}
	if got := parseCommand([]string{"build"}).flag("overlay", "-mod=mod '-overlay=a b.json'"); got != "a b.json" {
		t.Errorf("the overlay in GOFLAGS is read as %q", got)
	}
}

func TestUnroutableBuildsAreRefused(t *testing.T) {
	for _, c := range []struct {
		toolchain
		line, want string
	}{
		{toolchain{GOVERSION: "go1.26.8", GOFIPS140: "off"}, "build ./a@b", ""},
		{toolchain{GOVERSION: "go1.27rc1 X:jsonv2"}, "run . someone@example.com", ""},
		{toolchain{GOVERSION: "go1.28.0"}, "build", "go1.28.0"},
		{toolchain{GOVERSION: "go1.25.3"}, "build", "go1.25.3"},
		{toolchain{GOVERSION: "go1.26.8", GOFIPS140: "latest"}, "build", "GOFIPS140"},
		{toolchain{GOVERSION: "go1.26.8", GOEXPERIMENT: "arenas,boringcrypto"}, "build", "boringcrypto"},
		{toolchain{GOVERSION: "go1.26.8", GOFLAGS: "-compiler=gccgo"}, "build", "gccgo"},
		{toolchain{GOVERSION: "go1.26.8"}, "install example.com/tool@latest", "outside your module"},
		{toolchain{GOVERSION: "go1.26.8"}, "test -cover -coverpkg=./...,example.com/... ./...", ""},
		{toolchain{GOVERSION: "go1.26.8"}, "test -coverpkg=all", "cannot cover"},
		{toolchain{GOVERSION: "go1.26.8"}, "build -coverpkg .,golang.org/x/...", "cannot cover"},
		{toolchain{GOVERSION: "go1.26.8", GOFLAGS: "-cover"}, "test crypto/sha1/...", "cannot cover"},
	} {
		c.GOMOD = "go.mod"
		err := c.check(parseCommand(strings.Fields(c.line)))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s under %+v gives %v, want %q", c.line, c.toolchain, err, c.want)
		}
	}
}

func TestOldXCryptoIsRefused(t *testing.T) {
	for version, allowed := range map[string]bool{"v0.31.0": false, "v0.60.0": true, "v0.100.0": true, "": true} {
		if err := checkVersions(listedModule{}, listedModule{Version: "v0.60.0", Replace: &listedModule{Version: version}}); (err == nil) != allowed {
			t.Errorf("a replacement at %q gives %v", version, err)
		}
	}
}
