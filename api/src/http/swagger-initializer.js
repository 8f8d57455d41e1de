// Starts Swagger UI, and gives every route the id of the match that was last started in it.

function fillInId(response) {
  if (response.status === 201 && response.obj?.id) {
    const { specActions, specSelectors } = window.ui;
    for (const [path, methods] of Object.entries(specSelectors.specJson().toJS().paths)) {
      for (const method of path.includes("{id}") ? Object.keys(methods) : []) {
        specActions.changeParam([path, method], "id", "path", response.obj.id);
      }
    }
  }
  return response;
}

// A proxy may serve the API under a prefix, which only this page's own address shows.
const servers = [{ url: new URL("..", location.href).href.replace(/\/$/, "") }];
const keepPrefix = {
  statePlugins: { spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update({ ...spec, servers }) } } },
};

window.ui = SwaggerUIBundle({
  url: "../openapi.json",
  dom_id: "#swagger-ui",
  deepLinking: true,
  tryItOutEnabled: true,
  plugins: [keepPrefix],
  responseInterceptor: fillInId,
  // The validator's badge would call an outside address.
  validatorUrl: "none",
});
