package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.preview.EditLinks;
import dev.deliverysdk.sample.content.Edition;

/**
 * What every page knows about its request.
 *
 * @param client the preview client for a signed-in editor, and the published one for anyone else
 * @param editor whether an editor is signed in
 * @param edit links into the CMS, which are empty for anyone but an editor
 * @param canSignIn whether the site has an editor's account
 * @param local whether the site runs on the local API, and so has the lab
 */
record Visit(
    Edition edition,
    DeliveryClient client,
    boolean editor,
    EditLinks edit,
    boolean canSignIn,
    boolean local) {}
