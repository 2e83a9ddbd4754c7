package known

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// The effects by which an entry calls the values that it is given.

// Operands other than arguments.
var (
	outside = model.Operand(model.Outside, 0) // any public value
	buffer  = model.Operand(model.Local, 0)   // two buffers of the function's own
	scratch = model.Operand(model.Local, 1)
	answer  = model.Operand(model.Returned, 0) // the result of the entry's first call, which is an asks
	wrapped = model.Within(0, model.Wrapped)   // what the receiver was given by wraps
)

func held(operand int) int    { return model.Within(operand, model.Held) }
func unboxed(operand int) int { return model.Within(operand, model.Unboxed) }

func call(c model.Call) effect { return func(m *model.Model) { m.Calls = append(m.Calls, c) } }

// calls calls a method of an operand, or the operand itself if method is empty.
// A callee that is not known is trusted.
func calls(on int, method string, args ...int) effect {
	return call(model.Call{On: on, Method: method, Args: args})
}

// hands is calls for a callee that has to be known before it is given a secret.
func hands(on int, method string, args ...int) effect {
	return call(model.Call{On: on, Method: method, Args: args, Strict: true})
}

// asks is calls for a result, which becomes the operand answer.
func asks(on int, method string, args ...int) effect {
	return call(model.Call{On: on, Method: method, Args: args, Result: true})
}

// later says that the calls may come after the function has returned.
func later(m *model.Model) { m.Retains = true }

// field gives an effect the operand for a field of an argument, as in "Config.Rand".
func field(arg int, path string, e func(operand int) effect) effect {
	return func(m *model.Model) {
		m.Fields = append(m.Fields, model.FieldPath{Arg: arg, Names: strings.Split(path, ".")})
		e(model.Operand(model.Field, len(m.Fields)-1))(m)
	}
}

// closure gives an effect the operand for a function that defClosure describes.
func closure(name string, e func(operand int) effect) effect {
	return func(m *model.Model) {
		m.Closures = append(m.Closures, name)
		e(model.Operand(model.Closure, len(m.Closures)-1))(m)
	}
}

// hook returns the effect of calling a function with n public arguments.
func hook(n int) func(int) effect {
	return func(fn int) effect {
		args := make([]int, n)
		for i := range args {
			args[i] = outside
		}
		return calls(fn, "", args...)
	}
}

// reads fills buffer from a reader.
func reads(r int) effect { return all(calls(r, "Read", buffer), getsDeclared(pointee(buffer), r)) }

// draws takes randomness from a reader, and publishes what comes of it.
func draws(r int) effect { return calls(r, "Read", scratch) }

// prints writes text made from operands, which the entry says that it leaks.
func prints(w int, from ...int) effect {
	return all(gets(pointee(buffer), from...), calls(w, "Write", buffer))
}

// hashes runs a hash over operands.
func hashes(h int, from ...int) effect {
	return all(getsDeclared(pointee(buffer), from...), calls(h, "Write", buffer), calls(h, "Sum", scratch))
}

// hashesWith runs the hash that a function makes over operands.
func hashesWith(newHash int, from ...int) effect {
	return all(asks(newHash, ""), hashes(answer, from...))
}

// signs uses a crypto.Signer.
func signs(key int) effect {
	return all(calls(key, "Public"), calls(key, "Sign", outside, outside, outside), calls(key, "SignMessage", outside, outside, outside))
}

// serves uses an http.Handler.
func serves(handler int) effect { return all(calls(handler, "ServeHTTP", outside, outside), later) }
