package known

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// An effect is one clause of a table entry. Arguments are numbered from zero,
// the receiver first.
type effect func(*model.Model)

func result(i int) model.Place  { return model.Place{Kind: model.Result, Index: i} }
func pointee(i int) model.Place { return model.Place{Kind: model.Pointee, Index: i} }
func state(i int) model.Place   { return model.Place{Kind: model.State, Index: i} }

func target(i int) model.Place { return model.Place{Kind: model.Target, Index: i} }

func all(effects ...effect) effect {
	return func(m *model.Model) {
		for _, e := range effects {
			e(m)
		}
	}
}

func add(f model.Flow) effect {
	return func(m *model.Model) { m.Flows = append(m.Flows, f) }
}

// gets makes a place depend on arguments.
func gets(to model.Place, from ...int) effect { return add(model.Flow{To: to, From: from}) }

// computes makes the first result depend on arguments.
func computes(from ...int) effect { return gets(result(0), from...) }

// shares lets a result point to the same memory as an argument.
func shares(to model.Place, arg int) effect {
	return add(model.Flow{To: to, From: []int{arg}, Alias: true})
}

// creates puts a new secret in a place.
func creates(to model.Place, s model.Secret) effect { return add(model.Flow{To: to, Secret: s}) }

// yieldsKey makes the first result a private key, a shared secret or a derived key.
var yieldsKey = creates(result(0), model.Key)

// getsDeclared is gets for the secrets that a directive has made, and no others.
func getsDeclared(to model.Place, from ...int) effect {
	return add(model.Flow{To: to, From: from, Declared: true})
}

// authenticates puts a credential made from arguments in a place. It may be
// sent, unless a directive has made one of them secret.
func authenticates(to model.Place, from ...int) effect {
	return all(creates(to, model.Credential), getsDeclared(to, from...))
}

// safe says of arguments that they are handled in constant time, and that all
// that comes of them is public.
func safe(args ...int) effect {
	return func(m *model.Model) { m.Harmless = append(m.Harmless, args...) }
}

// verdict makes a result depend on arguments in a strict package only.
func verdict(from ...int) effect { return add(model.Flow{To: result(0), From: from, Strict: true}) }

// appends adds data made from arguments to the slice dst, and returns it.
func appends(dst int, from ...int) effect {
	if len(from) == 0 {
		return shares(result(0), dst)
	}
	return all(gets(pointee(dst), from...), computes(from...), shares(result(0), dst))
}

// opens is appends for what a cipher decrypts.
func opens(dst int, from ...int) effect {
	return all(getsDeclared(pointee(dst), from...), getsDeclared(result(0), from...), shares(result(0), dst))
}

// moves puts the values of operands in a result or a state as they are.
func moves(to model.Place, from ...int) effect {
	return add(model.Flow{To: to, From: from, Moves: true})
}

// holds puts an argument in the receiver, a container.
func holds(arg int) effect { return moves(state(0), arg) }

// releases returns what the receiver holds.
var releases = moves(result(0), held(0))

// wraps keeps an operand in the first result, for its methods to call.
func wraps(operand int) effect { return moves(model.Place{Kind: model.Inner}, operand) }

// releasesAny is releases for a container that has ways in which the table does not describe.
var releasesAny = all(releases, computes())

// leaks requires arguments to be public, or to be credentials.
func leaks(kind finding.Kind, args ...int) effect {
	return func(m *model.Model) {
		for _, arg := range args {
			m.Leaks = append(m.Leaks, model.Leak{Arg: arg, Cause: finding.Cause{Kind: kind}})
		}
	}
}

// varies says that the running time depends on arguments.
func varies(args ...int) effect { return leaks(finding.VarTime, args...) }

// variesIfDeclared is varies for the secrets that a directive has made, and no others.
func variesIfDeclared(args ...int) effect {
	return func(m *model.Model) {
		for _, arg := range args {
			m.Leaks = append(m.Leaks, model.Leak{Arg: arg, Cause: finding.Cause{Kind: finding.VarTime}, Declared: true})
		}
	}
}

// escapes says that arguments go where ctlint cannot follow.
func escapes(args ...int) effect { return leaks(finding.Unfollowed, args...) }

// sized says that arguments set the amount of output or of work.
func sized(args ...int) effect { return leaks(finding.Size, args...) }

// compares is a variable-time comparison of arguments, which gives away even a credential.
func compares(args ...int) effect {
	return func(m *model.Model) {
		for _, arg := range args {
			m.Leaks = append(m.Leaks, model.Leak{Arg: arg, Cause: finding.Cause{Kind: finding.VarTime}, Compares: true})
		}
	}
}

// equates is == on interface arguments.
func equates(args ...int) effect {
	return func(m *model.Model) {
		for _, arg := range args {
			m.Leaks = append(m.Leaks, model.Leak{Arg: arg, Cause: finding.Cause{Kind: finding.VarTime}, Compares: true, Shallow: true})
		}
	}
}

// returns names the type whose entries describe the methods of the first result.
func returns(dynamic string) effect { return func(m *model.Model) { m.Dynamic = dynamic } }
