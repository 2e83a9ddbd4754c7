package main

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

// runs is how often each tier is timed. It is odd, so a median is a run's own figure.
const runs = 3

// A tier is one way to build and run "ctcrypto speed".
type tier struct {
	name, tags, goarch, godebug string
	prefix                      string // of the rows that it changes
	comparison                  int    // where its ratio against Go belongs
}

// tiers starts with the best, which alone gives the time and meets OpenSSL.
var tiers = [...]tier{
	{name: "best", comparison: vsGo},
	{name: "no-aes", godebug: "cpu.aes=off,cpu.pclmulqdq=off", prefix: "AES", comparison: vsGoWithoutAES},
	{name: "386", goarch: "386", comparison: vsGo386},
	{name: "purego", tags: "purego", comparison: vsGoPure},
}

// A timing is a line of "ctcrypto speed -tsv": nanoseconds, or 0 for none.
type timing struct{ ours, std, openssl float64 }

// samples holds one row's timings.
type samples [len(tiers)][runs]timing

// A survey is one measurement of the figures.
type survey struct {
	openssl, processor string
	only               *regexp.Regexp // nil for every row
	folder             string         // holds a command for each tier
}

// measure replaces the figures of the chosen rows: on a processor with AVX-512 the
// columns for that, and on any other the rest.
func (s survey) measure(f *figures) (err error) {
	var names []string
	for _, r := range f.rows {
		if s.only == nil || s.only.MatchString(r.name) {
			names = append(names, r.name)
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("no row of %s is chosen", figuresPath)
	}
	if s.folder, err = os.MkdirTemp("", "performance"); err != nil {
		return err
	}
	defer os.RemoveAll(s.folder)
	timed, stored := tiers[:], f.setting.String()
	if cpu.X86.HasAVX512F {
		timed, stored = tiers[:1], f.avx512
	}
	for _, t := range timed {
		build := exec.Command("go", "build", "-tags="+t.tags, "-o", s.program(t), "../../cmd/ctcrypto")
		build.Env = append(os.Environ(), "GOARCH="+t.goarch)
		if _, err := stdout(build); err != nil {
			return err
		}
	}
	here, err := s.setting()
	if err != nil {
		return err
	}
	if len(names) < len(f.rows) && here.String() != stored {
		return fmt.Errorf("the other rows are from %q, and this is %q: measure them all, or pass -processor", stored, here)
	}

	measured := map[string]*samples{}
	for _, name := range names {
		measured[name] = new(samples)
	}
	// The tiers take turns, so that a busy spell spoils at most one run of each.
	for run := range runs {
		for i, t := range timed {
			names := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, t.prefix) })
			if len(names) == 0 {
				continue
			}
			log.Printf("run %d of %d, tier %s", run+1, runs, t.name)
			timings, err := s.time(t, names)
			if err != nil {
				return err
			}
			for name, row := range measured {
				row[i][run] = timings[name]
			}
		}
	}
	f.record(here, measured, cpu.X86.HasAVX512F)
	return nil
}

// record replaces the columns of one kind of processor, and keeps the other's.
func (f *figures) record(here setting, measured map[string]*samples, avx512 bool) {
	if avx512 {
		f.avx512 = here.String()
	} else {
		f.setting = here
	}
	for i, old := range f.rows {
		if m := measured[old.name]; m != nil && avx512 {
			fresh := m.summary(old.name)
			copy(f.rows[i].ratios[vsGoAVX512:], fresh.ratios[vsGo:])
		} else if m != nil {
			f.rows[i] = m.summary(old.name)
			copy(f.rows[i].ratios[vsGoAVX512:], old.ratios[vsGoAVX512:])
		}
	}
}

// summary takes the best time and the median ratios.
func (m *samples) summary(name string) row {
	median := func(timings [runs]timing, peer func(timing) float64) float64 {
		var ratios [runs]float64
		for i, t := range timings {
			if t.ours != 0 {
				ratios[i] = peer(t) / t.ours
			}
		}
		slices.Sort(ratios[:])
		return ratios[runs/2]
	}
	r := row{name: name}
	r.ns = slices.MinFunc(m[0][:], func(a, b timing) int { return cmp.Compare(a.ours, b.ours) }).ours
	r.ratios[vsOpenSSL] = median(m[0], func(t timing) float64 { return t.openssl })
	for i, t := range tiers {
		r.ratios[t.comparison] = median(m[i], func(t timing) float64 { return t.std })
	}
	return r
}

// time runs the named rows once.
func (s survey) time(t tier, names []string) (map[string]timing, error) {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	cmd := exec.Command(s.program(t), "speed", "-tsv", "-run", "^("+strings.Join(quoted, "|")+")$")
	if t == tiers[0] {
		cmd.Args = append(cmd.Args, "-openssl", s.openssl)
	}
	cmd.Env = append(os.Environ(), "GODEBUG="+t.godebug)
	text, err := stdout(cmd)
	if err != nil {
		return nil, err
	}
	return parseTimings(text, names)
}

func parseTimings(text string, names []string) (map[string]timing, error) {
	timings := map[string]timing{}
	for line := range strings.Lines(text) {
		name, ns, err := parseLine(strings.TrimSpace(line), 3)
		if err != nil {
			return nil, fmt.Errorf("ctcrypto speed: %w", err)
		}
		timings[name] = timing{ns[0], ns[1], ns[2]}
	}
	for _, name := range names {
		if timings[name].ours == 0 {
			return nil, fmt.Errorf("ctcrypto speed has no row %s", name)
		}
	}
	return timings, nil
}

// setting asks the programs that are timed for their versions.
func (s survey) setting() (here setting, err error) {
	build, err := buildinfo.ReadFile(s.program(tiers[0]))
	if err != nil {
		return here, err
	}
	here.goVersion = strings.TrimPrefix(build.GoVersion, "go")
	for _, module := range build.Deps {
		if module.Path == "golang.org/x/crypto" {
			here.xcrypto = strings.TrimPrefix(module.Version, "v")
		}
	}
	if here.openssl, err = find(`^OpenSSL (\S+)`, exec.Command(s.openssl, "version")); err != nil {
		return here, err
	}
	if here.processor = s.processor; here.processor == "" {
		if here.processor, err = find(`(?m)^processor: (.+)`, exec.Command(s.program(tiers[0]), "info")); err != nil {
			return here, fmt.Errorf("%w; pass -processor", err)
		}
	}
	return here, nil
}

// program is a tier's command. Windows needs the suffix, and others ignore it.
func (s survey) program(t tier) string {
	return filepath.Join(s.folder, "ctcrypto-"+t.name+".exe")
}

// find returns what the pattern's one group matches in a command's output.
func find(pattern string, cmd *exec.Cmd) (string, error) {
	text, err := stdout(cmd)
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		return "", fmt.Errorf("%v printed nothing like %s", cmd, pattern)
	}
	return match[1], nil
}

// stdout runs a command. If it fails, the error has its complaints.
func stdout(cmd *exec.Cmd) (string, error) {
	text, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, exit.Stderr)
	}
	return string(text), err
}
