package callers

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/linear"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// Keep fails unless each use of an assembly function is a call with the counts and
// lengths of its contract, and of one of its cases.
func Keep(prog *program.Program, fn *ssa.Function, c *contract.Contract) error {
	clauses := clausesOf(c)
	if len(clauses) > 0 && slices.Contains(prog.Entries, fn) {
		return errors.New("any program can call it")
	}
	for _, use := range prog.Uses[fn] {
		for _, clause := range clauses {
			args, called := program.Arguments(use, fn)
			if !called {
				return fmt.Errorf("%s: it is used as a value, so its calls cannot be found", prog.Line(use))
			}
			if err := holds(prog, func(p *path, f *frame) error {
				call := &call{path: p, frame: f, params: fn.Signature.Params(), args: args}
				err := clause(call)
				return errors.Join(call.err, err)
			}, use); err != nil {
				return err
			}
		}
	}
	return nil
}

// A call is the end of a path, with the arguments of an assembly function.
type call struct {
	*path
	frame  *frame
	params *types.Tuple
	args   []ssa.Value
	err    error
}

// count returns what a contract names: an integer, or len(slice).
func (c *call) count(name string) linear.Sum {
	for i, arg := range c.args {
		param := c.params.At(i).Name()
		if name == param && is(arg.Type(), types.IsInteger|types.IsBoolean) || name == "len("+param+")" && isSlice(arg) {
			return c.sum(value{arg, c.frame})
		}
	}
	c.err = fmt.Errorf("the contract names %s, which the function does not have", name)
	return c.unknown()
}

// clausesOf splits a contract, since each part may follow from different callers.
func clausesOf(c *contract.Contract) (clauses []func(*call) error) {
	among := func(boxes []box, complaint string) {
		runs := runsOf(boxes)
		clauses = append(clauses, func(call *call) error {
			if !call.among(runs) {
				return errors.New(complaint)
			}
			return nil
		})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Counts)) {
		among(boxes(contract.Counts{name: c.Counts[name]}), name+" may have a value that the contract does not allow")
	}
	var cases []box
	for _, each := range c.Cases {
		cases = append(cases, boxes(each.Counts)...)
	}
	if cases != nil {
		among(cases, "the call may be in none of the contract's cases")
	}
	for _, slice := range slices.Sorted(maps.Keys(c.Needs)) {
		clauses = append(clauses, func(call *call) error {
			need := zero
			for _, product := range c.Need(slice) {
				term := linear.Int(product.Times)
				for _, count := range product.Counts {
					term = call.product(term, call.count(count))
				}
				need = need.Add(term)
			}
			if short := linear.Less(call.count("len("+slice+")"), need); !linear.Refutes(call.facts, short) {
				return fmt.Errorf("%s may be shorter than %s", slice, c.Needs[slice])
			}
			return nil
		})
	}
	return clauses
}
