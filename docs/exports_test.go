package docs

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// applicationPackages can be imported, but are not covered by the compatibility promise.
var applicationPackages = []string{"assets", "render", "render/screen", "replays", "ui"}

func parsePackage(t *testing.T, folder string) *doc.Package {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
	fset, files := token.NewFileSet(), []*ast.File{}
	for _, name := range names {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	p, err := doc.NewFromFiles(fset, files, folder)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func exportedNames(p *doc.Package) (names []string) {
	values, funcs := slices.Concat(p.Consts, p.Vars), p.Funcs
	for _, t := range p.Types {
		names = append(names, t.Name)
		values, funcs = slices.Concat(values, t.Consts, t.Vars), slices.Concat(funcs, t.Funcs)
	}
	for _, v := range values {
		names = append(names, v.Names...)
	}
	for _, f := range funcs {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return names
}

// The list is a golden file, so that a wider surface shows up in review.
func TestTheApplicationsExportsAreCurrent(t *testing.T) {
	var list strings.Builder
	for _, folder := range applicationPackages {
		p := parsePackage(t, folder)
		if !strings.Contains(p.Doc, "engine/") {
			t.Errorf("the comment of package %s must say that only engine/... is for other programs", folder)
		}
		list.WriteString(folder + ": " + strings.Join(exportedNames(p), " ") + "\n")
	}
	wantPage(t, filepath.Join("testdata", "exports.txt"), list.String())
}

func TestNoOtherPackageCanBeImported(t *testing.T) {
	for line := range strings.Lines(listPackages(t, "{{.ImportPath}} {{.Name}} {{len .GoFiles}}")) {
		words := strings.Fields(line)
		path, private := words[0], strings.Contains(words[0], "/internal/") || words[1] == "main" || words[2] == "0"
		if !private && !under(path, "engine") && !slices.Contains(applicationPackages, strings.TrimPrefix(path, "aoiviz/")) {
			t.Errorf("%s can be imported by other programs; move it under an internal folder", path)
		}
	}
}
