package driver

import (
	"os"
	"os/exec"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/ctcrypto/ctcrypto/ctlint/analyzer"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// A record is the outcome for one package. Under -collect every package yields
// one, asked for or not, so it is right in whichever role go vet replays it.
type record struct {
	ID, Dir     string
	Diagnostics []diagnostic
	Assumptions []assumption
	Operations  []*operation.Graph // one for each visit
}

// A tree is go vet's JSON format: diagnostics by package, then by analyzer.
type tree map[string]map[string][]diagnostic

type diagnostic struct {
	Category string `json:"category"`
	message
	Fixes   []suggestedFix `json:"suggested_fixes,omitempty"`
	Related []message      `json:"related,omitempty"`
}

func (d diagnostic) rule() finding.Rule { return finding.Rule(d.Category) }

type message struct {
	Posn    string `json:"posn"`
	End     string `json:"end"`
	Message string `json:"message"`
}

type suggestedFix struct {
	Message string `json:"message"`
	Edits   []struct {
		Filename string `json:"filename"`
		Start    int    `json:"start"`
		End      int    `json:"end"`
		New      string `json:"new"`
	} `json:"edits"`
}

// runUnit has a worker analyse the one package that go vet describes in config.
func runUnit(o options, config string) error {
	cfg, err := readJSON[*unitchecker.Config](config)
	if err != nil {
		return err
	}
	volatile := findWithheld(cfg)
	if o.collect {
		cfg.VetxOnly = false
	}
	workerConfig, notesFile := config+".worker.cfg", config+".notes"
	defer os.Remove(workerConfig)
	defer os.Remove(notesFile)
	if err := writeJSON(workerConfig, cfg); err != nil {
		return err
	}

	self, err := os.Executable()
	if err != nil {
		return err
	}
	args := switches(map[string]bool{"json": o.json, "fix": o.fix, "diff": o.diff, "testfiles": o.testFiles, "operations": o.operations})
	worker := exec.Command(self, append(args, "-notes="+notesFile, workerConfig)...)
	worker.Stdout, worker.Stderr = os.Stdout, os.Stderr
	if err := worker.Run(); err != nil {
		return err
	}
	n, err := readJSON[notes](notesFile)
	if err != nil {
		return err
	}

	if o.collect {
		found, err := readJSON[tree](cfg.Stdout)
		if err != nil {
			return err
		}
		r := record{cfg.ID, cfg.Dir, found[cfg.ID][analyzer.Analyzer.Name], n.Assumptions, nil}
		if n.Operations != nil {
			r.Operations = append(r.Operations, n.Operations)
		}
		if err := writeJSON(cfg.Stdout, r); err != nil {
			return err
		}
	}
	if volatile || n.Findings > 0 && !o.collect || includesUntracked(cfg) {
		return withhold(cfg)
	}
	return nil
}
