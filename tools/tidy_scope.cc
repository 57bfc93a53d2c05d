// A plugin that keeps clang-tidy out of system headers and protoc's headers.
//
// clang-tidy reports nothing in those libraries, but it would still walk all of
// them, and so load the whole precompiled header. That takes longer than
// checking most sources does. tests/lint shows that faults are still found.

#include <memory>
#include <string>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/ADT/SetVector.h"

namespace pairingd {
namespace {

bool IsSystem(const clang::Decl& decl) {
  const clang::SourceManager& sources = decl.getASTContext().getSourceManager();
  return sources.isInSystemHeader(decl.getLocation());
}

bool IsGenerated(const clang::Decl& decl) {
  const clang::SourceManager& sources = decl.getASTContext().getSourceManager();
  return sources.getFilename(sources.getExpansionLoc(decl.getLocation()))
      .ends_with(".pb.h");
}

// Narrows the walk to our own declarations, and the libraries' function
// templates that they reach. Checks follow an argument into those, to see
// whether it is changed.
class Scope : public clang::ASTConsumer, clang::DynamicRecursiveASTVisitor {
 public:
  Scope() {
    ShouldVisitImplicitCode = true;
    ShouldVisitTemplateInstantiations = true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    for (clang::Decl* decl : context.getTranslationUnitDecl()->noload_decls()) {
      if (IsGenerated(*decl)) {
        AddForwardDeclarations(decl);
      } else if (!IsSystem(*decl)) {
        scope_.insert(decl);
      }
    }
    // The list grows as it is read.
    for (size_t i = 0; i < scope_.size(); ++i) TraverseDecl(scope_[i]);
    context.setTraversalScope({scope_.begin(), scope_.end()});
  }

 private:
  // bugprone-forward-declaration-namespace compares ours with these.
  void AddForwardDeclarations(clang::Decl* decl) {
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(decl)) {
      for (clang::Decl* inner : space->decls()) AddForwardDeclarations(inner);
    } else if (const auto* type = llvm::dyn_cast<clang::RecordDecl>(decl)) {
      if (!type->isThisDeclarationADefinition()) scope_.insert(decl);
    }
  }

  bool VisitCallExpr(clang::CallExpr* call) override {
    return Reach(call->getDirectCallee());
  }

  bool VisitCXXConstructExpr(clang::CXXConstructExpr* call) override {
    return Reach(call->getConstructor());
  }

  bool Reach(clang::FunctionDecl* callee) {
    if (callee == nullptr || !callee->getPrimaryTemplate()) return true;
    clang::FunctionDecl* body = callee->getDefinition();
    if (body != nullptr && (IsSystem(*body) || IsGenerated(*body))) {
      scope_.insert(body);
    }
    return true;
  }

  llvm::SetVector<clang::Decl*> scope_;
};

class Plugin : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance&, llvm::StringRef) override {
    return std::make_unique<Scope>();
  }

  bool ParseArgs(const clang::CompilerInstance&,
                 const std::vector<std::string>&) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): LLVM never throws.
const clang::FrontendPluginRegistry::Add<Plugin> kPlugin(
    "scope", "Keeps checks out of the libraries");

}  // namespace
}  // namespace pairingd
