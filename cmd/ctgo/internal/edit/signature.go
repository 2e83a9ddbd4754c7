package edit

import (
	"go/ast"
	"go/types"
	"strings"
)

// signature spells a function as the table does: with no names of parameters, and no
// list of type parameters. An example is "func (*Cipher) Seek(int64, int) (int64, error)".
func signature(f *ast.FuncDecl) string {
	text := "func "
	if f.Recv != nil {
		text += "(" + typesOf(f.Recv)[0] + ") "
	}
	text += f.Name.Name + "(" + strings.Join(typesOf(f.Type.Params), ", ") + ")"
	switch results := typesOf(f.Type.Results); len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	default:
		return text + " (" + strings.Join(results, ", ") + ")"
	}
}

func typesOf(fields *ast.FieldList) (list []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		for range max(len(field.Names), 1) {
			list = append(list, types.ExprString(field.Type))
		}
	}
	return list
}

// nameIn returns the name that a signature or a "type T" declares, after any receiver.
func nameIn(declaration string) string {
	_, rest, _ := strings.Cut(declaration, " ")
	receiver := ""
	if strings.HasPrefix(rest, "(") {
		receiver, rest, _ = strings.Cut(rest, " ")
		receiver += "."
	}
	name, _, _ := strings.Cut(rest, "(")
	return receiver + name
}

// operands returns the names of the receiver and the parameters. One that has none is "_".
func operands(f *ast.FuncDecl) []string {
	names := []string{"_"}
	if f.Recv != nil && f.Recv.List[0].Names != nil {
		names[0] = f.Recv.List[0].Names[0].Name
	}
	for _, field := range f.Type.Params.List {
		if field.Names == nil {
			names = append(names, "_")
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
