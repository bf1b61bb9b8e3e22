// With a query, the file is a module of its own, of which the build keeps what that importer uses.
declare module '*.json?whole' {
  const strings: object;
  export default strings;
}

declare module '*.json?thread' {
  const strings: Record<string, object>;
  export default strings;
}

declare module '*.json?fields' {
  const strings: Record<string, object>;
  export default strings;
}
