// Command estimate compares the arm64 code with Go's own, without arm64
// hardware. It runs one operation of a speed row under qemu-aarch64, and gives
// the instructions that ran to llvm-mca's model of a Neoverse core.
//
//	go run ./cmd/ctcrypto/internal/estimate [-run REGEXP] [-keep DIR]
//
// The model predicts every branch, hits the cache always, and never makes a
// load wait for a store. Its cycles are for comparing two sides, not for quoting.
package main

import (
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

// A core is a model of llvm-mca's, and an emulated processor with its extensions.
type core struct{ model, emulated string }

var cores = []core{{"neoverse-n1", "neoverse-n1"}, {"neoverse-v2", "max,sve=off"}}

// usualRows are the bulk of each cipher and hash, and a few other operations. Those
// that Go lacks are left out unless -run is given.
const usualRows = `/16384$|^(AES-128-GCM/64|X25519|Ed25519-sign|P-256-(ECDH|sign|verify)|RSA-2048-verify)$`

func main() {
	log.SetFlags(0)
	log.SetPrefix("estimate: ")
	run := flag.String("run", usualRows, "estimate the speed rows whose names match `REGEXP`")
	keep := flag.String("keep", "", "keep the listings in `DIR`, for a closer look with llvm-mca")
	guest := flag.String("guest", "", "run the named `SIDE` of a row once; the command does this under the emulator")
	flag.Parse()
	pattern, err := regexp.Compile(*run)
	if err == nil && *guest != "" {
		runGuest(pattern, *guest)
	} else if err == nil {
		err = compare(pattern, *keep)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// compare prints a line for each row that matches.
func compare(pattern *regexp.Regexp, keep string) error {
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
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	guest, err := openProgram(binary)
	if err != nil {
		return err
	}

	fmt.Printf("%-32s%-13s%10s%10s%7s\n", "row", "core", "ours", "Go", "vs Go")
	for _, row := range speed.Rows() {
		if !pattern.MatchString(row.Name) || pattern.String() == usualRows && len(row.Sides()) == 1 {
			continue
		}
		for _, c := range cores {
			var cycles [2]int
			for i, side := range row.Sides() {
				words, err := guest.trace(c.emulated, row.Name, side)
				if err != nil {
					return fmt.Errorf("%s: %w", row.Name, err)
				}
				name := regexp.MustCompile(`\W`).ReplaceAllString(row.Name+" "+side+" "+c.model, "_")
				if cycles[i], err = simulate(words, c.model, filepath.Join(keep, name+".s")); err != nil {
					return fmt.Errorf("%s: %w", row.Name, err)
				}
			}
			fmt.Printf("%-32s%-13s%10d", row.Name, c.model, cycles[0])
			if cycles[1] > 0 {
				fmt.Printf("%10d%7.2f", cycles[1], float64(cycles[1])/float64(cycles[0]))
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
