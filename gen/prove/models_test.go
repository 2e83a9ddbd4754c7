package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Every assembly function must leave the same on the model as on the processor or QEMU.
func TestModelsAgainstProcessor(t *testing.T) {
	t.Parallel()
	_, failures := checkoutKernels()
	expectFailures(t, failures)
	for _, k := range kernelsByPlace()[""] {
		t.Logf("%s can run neither here nor in Bochs", k)
	}
	for arch := range models {
		t.Run(arch, func(t *testing.T) { compareModel(t, arch) })
	}
}

// TestVectorModelAgainstProcessor does the same in Bochs, for what the processor lacks.
func TestVectorModelAgainstProcessor(t *testing.T) {
	if len(kernelsByPlace()[inBochs]) == 0 {
		t.Skip("the processor runs them all")
	}
	compareModel(t, inBochs)
}

// The model takes the results of these as unknown.
var machineState = regexp.MustCompile(`^(CPUID|MRS|(LD|ST)MXCSR)`)

// compareModel runs each function once on constants. It adds calls until each form of
// instruction has run often enough, both on constants and on symbolic data.
func compareModel(t *testing.T, place string) {
	const (
		enough = 3   // calls for each form, in each mode
		tries  = 300 // for each function
	)
	host, rng := hostFor(t, place), rand.New(rand.NewPCG(22, 1))
	kernels := slices.Clone(kernelsByPlace()[place])
	slices.SortStableFunc(kernels, func(a, b *machine.Kernel) int { return len(a.Text.Instrs) - len(b.Text.Instrs) })
	var jobs []runner.Job
	var modes []runner.Mode
	runs := [2]map[string]int{{}, {}}
	for _, k := range kernels {
		forms := formsOf(k)
		if slices.ContainsFunc(forms, machineState.MatchString) {
			continue
		}
		for _, mode := range []runner.Mode{runner.Constants, runner.Data} {
			if mode == runner.Data && k.Contract.Sampler {
				continue
			}
			job, counts := runner.Job{Kernel: k}, runs[mode]
			isRare := func(form string) bool { return counts[form] < enough }
			for try := 0; try < tries && (try == 0 && mode == runner.Constants || slices.ContainsFunc(forms, isRare)); try++ {
				c, ran := runner.Draw(rng, k, 1, min(600+100*try, 2400))[0], map[*asmparse.Instr]bool{}
				if err := c.Predict(k, mode, func(in *asmparse.Instr) { ran[in] = true }); err != nil {
					t.Fatalf("%s on %v, with %v: %v", k, mode, c, err)
				} else if !c.Known() {
					t.Errorf("%s on %v, with %v: the model leaves a result unknown", k, mode, c)
				}
				ranForms := map[string]bool{}
				for in := range ran {
					ranForms[formOf(in)] = true
				}
				for form := range ranForms {
					counts[form]++
				}
				job.Calls = append(job.Calls, c)
			}
			if job.Calls != nil {
				jobs, modes = append(jobs, job), append(modes, mode)
			}
		}
	}
	calls := 0
	for _, job := range jobs {
		calls += len(job.Calls)
		for _, form := range formsOf(job.Kernel) {
			if runs[runner.Constants][form] == 0 {
				t.Errorf("no call runs %s, as in %s", form, job.Kernel)
			}
		}
	}
	t.Logf("%d functions, %d forms, %d calls", len(kernels), len(runs[runner.Constants]), calls)

	if place == inBochs {
		kernels = slices.DeleteFunc(kernels, func(k *machine.Kernel) bool { return k.Name != "blocksIFMA" })
	} else {
		moreJobs, moreModes := conditionJobs(t, rng, place)
		jobs, modes, kernels = append(jobs, moreJobs...), append(modes, moreModes...), nil
		for _, job := range moreJobs {
			kernels = append(kernels, job.Kernel)
		}
	}
	failures := runJobs(t, host, append(jobs, faultyModelJob(t, rng, kernels)))
	for i, job := range jobs {
		if failures[i] != nil {
			t.Errorf("%s on %v: the processor differs from the model: %v", job.Kernel, modes[i], failures[i])
		}
	}
	if failures[len(jobs)] == nil {
		t.Error("a fault that was planted in the model is not seen")
	}
}

// faultyModelJob has a model that takes one instruction for another.
func faultyModelJob(t *testing.T, rng *rand.Rand, kernels []*machine.Kernel) runner.Job {
	mistaken := map[string]string{"VPMADD52HUQ": "VPMADD52LUQ", "SBBQ": "ADCQ", "SBBL": "ADCL", "SBC": "ADC"}
	mistake := func(in *asmparse.Instr) *asmparse.Instr {
		other := *in
		if word := armWord(in); word != nil && word.Op == "VSRI" { // for VSRA
			other.Args = []asmparse.Operand{asmparse.Imm{Value: in.Args[0].(asmparse.Imm).Value ^ 0x500}}
		} else if other.Op = mistaken[in.Op]; other.Op == "" {
			return in
		}
		return &other
	}
	i := slices.IndexFunc(kernels, func(k *machine.Kernel) bool {
		return slices.ContainsFunc(k.Text.Instrs, func(in *asmparse.Instr) bool { return mistake(in) != in })
	})
	if i < 0 {
		t.Fatal("no function has an instruction to mistake")
	}
	k, faulty := *kernels[i], *kernels[i].Arch
	faulty.Step = func(m *machine.Machine) {
		m.In = mistake(m.In)
		kernels[i].Arch.Step(m)
	}
	k.Arch = &faulty
	job := runner.Job{Kernel: kernels[i], Calls: runner.Draw(rng, &k, 4, 200)}
	for _, c := range job.Calls {
		if err := c.Predict(&k, runner.Constants, nil); err != nil {
			t.Fatal(err)
		}
	}
	return job
}
