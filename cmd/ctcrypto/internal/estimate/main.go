// Command estimate compares the ARM code with Go's own, without ARM hardware. It
// runs one operation of a speed row under QEMU, and gives the instructions that
// ran to llvm-mca's model of a core, or else counts them.
//
//	go run ./cmd/ctcrypto/internal/estimate [-target NAME] [-run REGEXP] [-keep DIR]
//
// The targets are:
//
//	arm64        cycles on a Neoverse N1 and V2
//	arm64-noaes  cycles on a Cortex-A53 and A72, with AES and PMULL off for both sides
//	arm          instructions on a Cortex-A7, of which llvm-mca has no model
//
// The model predicts every branch, hits the cache always, and never makes a
// load wait for a store. Its cycles are for comparing two sides, not for quoting.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/ctcrypto/ctcrypto/cmd/ctcrypto/internal/speed"
)

// usualRows are the bulk of each cipher and hash, and a few other operations. Those
// that Go lacks are left out unless -run is given.
const usualRows = `/16384$|^(AES-128-GCM/64|X25519|Ed25519-sign|P-256-(ECDH|sign|verify)|RSA-2048-verify)$`

func main() {
	log.SetFlags(0)
	log.SetPrefix("estimate: ")
	name := flag.String("target", "arm64", "estimate for `NAME`: arm64, arm64-noaes or arm")
	run := flag.String("run", usualRows, "estimate the speed rows whose names match `REGEXP`")
	keep := flag.String("keep", "", "keep the listings in `DIR`, for a closer look with llvm-mca")
	guest := flag.String("guest", "", "run the named `SIDE` of a row once; the command does this under the emulator")
	flag.Parse()
	t, ok := targets[*name]
	if !ok {
		log.Fatalf("no target is named %q", *name)
	}
	pattern, err := regexp.Compile(*run)
	if err == nil && *guest != "" {
		runGuest(pattern, *guest)
	} else if err == nil {
		err = compare(t, pattern, *keep)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// compare prints a line for each row that matches.
func compare(t target, pattern *regexp.Regexp, keep string) error {
	dir, err := os.MkdirTemp("", "estimate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if keep == "" {
		keep = dir
	}
	if err := os.MkdirAll(keep, 0o777); err != nil {
		return err
	}
	self, _ := debug.ReadBuildInfo()
	binary := filepath.Join(dir, "guest")
	build := exec.Command("go", "build", "-o", binary, self.Path)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+t.arch, "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	guest, err := openProgram(t, binary)
	if err != nil {
		return err
	}

	fmt.Printf("%-34s%-13s%10s%10s%7s\n", "row", "measure", "ours", "Go", "vs Go")
	for _, row := range speed.Rows() {
		if !pattern.MatchString(row.Name) || pattern.String() == usualRows && len(row.Sides()) == 1 {
			continue
		}
		for _, c := range t.cores {
			var cost [2]int
			for i, side := range row.Sides() {
				words, err := guest.trace(c.emulated, row.Name, side)
				if err != nil {
					return fmt.Errorf("%s: %w", row.Name, err)
				}
				if c.model == "" {
					cost[i] = len(words)
					continue
				}
				name := regexp.MustCompile(`\W`).ReplaceAllString(row.Name+" "+side+" "+c.model, "_")
				if cost[i], err = simulate(words, c.model, filepath.Join(keep, name+".s")); err != nil {
					return fmt.Errorf("%s: %w", row.Name, err)
				}
			}
			fmt.Printf("%-34s%-13s%10d", row.Name, cmp.Or(c.model, "instructions"), cost[0])
			if cost[1] > 0 {
				fmt.Printf("%10d%7.2f", cost[1], float64(cost[1])/float64(cost[0]))
			}
			fmt.Println()
		}
	}
	return nil
}

// runGuest performs the operation once to warm up, and once between two marks.
func runGuest(pattern *regexp.Regexp, side string) {
	for _, row := range speed.Rows() {
		if pattern.MatchString(row.Name) {
			runtime.LockOSThread()
			loop := row.Prepare(side)
			loop(1)
			mark()
			loop(1)
			mark()
		}
	}
}

//go:noinline
func mark() {}
